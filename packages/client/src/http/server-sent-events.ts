export interface ServerSentEvent {
  readonly event: string;
  readonly data: string;
}

/** The events of a response from the gateway, which ends its lines with LF. https://html.spec.whatwg.org/#event-stream-interpretation */
export async function* serverSentEvents(
  body: ReadableStream<Uint8Array<ArrayBuffer>>,
): AsyncGenerator<ServerSentEvent> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let partial = "";
  let event = "message";
  let data: string[] = [];
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const lines = read.value.split("\n");
      lines[0] = partial + lines[0];
      partial = lines.pop() as string;
      for (const line of lines) {
        if (line.startsWith("event: ")) event = line.slice("event: ".length);
        else if (line.startsWith("data: ")) data.push(line.slice("data: ".length));
        else if (line === "") {
          if (data.length > 0) yield { event, data: data.join("\n") };
          [event, data] = ["message", []];
        }
      }
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}
