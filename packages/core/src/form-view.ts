import { z } from "zod";
import { JsonObjectSchema, JsonSchema } from "./json.ts";

/** An output with this tag shows a standing form, replaces the one with its id, or closes it. */
export const FORM_VIEW = "form.view";

/** Posted once, as a session is created, where one of its agents listens for exactly this tag. */
export const SESSION_OPENED = "session.opened";

const FormIdSchema = z.string().regex(/^[\w.-]{1,100}$/, "use up to 100 letters, digits, dots, - and _");

export const OpenFormSchema = z.object({
  id: FormIdSchema,
  prompt: z.string(),
  /** JSON Schema. Every event of the form fits it. */
  schema: JsonObjectSchema,
  /** What its fields start with. */
  value: JsonSchema.optional(),
  /** The words on its button. */
  submit: z.string().optional(),
});
export type OpenForm = z.infer<typeof OpenFormSchema>;

export const FormViewSchema = z.union([z.object({ id: FormIdSchema, closed: z.literal(true) }), OpenFormSchema]);
export type FormView = z.infer<typeof FormViewSchema>;

/** The name of a form's event stream, and the tag of its events. */
export const formStream = (id: string): string => `form:${id}`;
