import type { Completion, CompletionRequest, Provider } from "../chat/provider.ts";
import { type Adaptations, adapted, adaptTo, NO_ADAPTATIONS, persistent } from "./adaptations.ts";
import { takesTemperature } from "./model-families.ts";
import { cleaned, withSystemFirst } from "./prepare-messages.ts";
import type { Server, ServerRequest } from "./server.ts";
import { ServerRefusal, toModelError } from "./server-errors.ts";

/** With more remembered changes than this, as after many rejected schemas, they are all forgotten. */
const MAX_REMEMBERED_CHANGES = 256;

/**
 * Adapts requests to what a server accepts. A rejected request is changed and sent again, and changes that worked are
 * remembered.
 */
export function adaptingProvider(server: Server): Provider {
  const { endpoint } = server;
  let learned = NO_ADAPTATIONS;

  function prepare(given: CompletionRequest, adaptations: Adaptations, key: string | undefined): ServerRequest {
    const messages = withSystemFirst(cleaned(given.messages, (text) => endpoint.redact(text, [key])));
    const temperature = takesTemperature(endpoint.model) ? given.temperature : undefined;
    return adapted({ ...given, messages, temperature }, adaptations, server.takesSchema(given));
  }

  return {
    async countTokens(request: CompletionRequest): Promise<number | undefined> {
      const key = await endpoint.readKey();
      // Ignore a failed count: the cost bound is then only looser, and the call itself reports a server that is down.
      return server.countTokens?.(prepare(request, learned, key), key).catch(() => undefined);
    },
    async complete(request: CompletionRequest): Promise<Completion> {
      const key = await endpoint.readKey();
      for (let adaptations = learned, isChanged = false; ; isChanged = true) {
        const sent = prepare(request, adaptations, key);
        try {
          const completion = await server.complete(sent, key);
          if (isChanged) learned = merged(learned, persistent(adaptations));
          return completion;
        } catch (error) {
          if (!(error instanceof ServerRefusal)) throw error;
          const next = adaptTo(error, sent, adaptations);
          if (!next) throw toModelError(error, endpoint);
          adaptations = next;
        }
      }
    },
  };
}

/** Combines two sets of adaptations, since concurrent calls may each have learned some. */
function merged(known: Adaptations, added: Adaptations): Adaptations {
  const changes = new Set([...known.changes, ...added.changes]);
  if (changes.size > MAX_REMEMBERED_CHANGES) return NO_ADAPTATIONS;
  return {
    changes,
    maxOutput: added.maxOutput ?? known.maxOutput,
    contextSize: added.contextSize ?? known.contextSize,
  };
}
