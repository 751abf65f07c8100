import { RoleSchema } from "@weir/core";
import { z } from "zod";

const MAX_ACCESS_RULES = 1000;
const Name = z.string().trim().min(1);

/** Matches a principal with any of these roles, groups or names. With none listed, it matches no one. */
export const ReadersSchema = z.strictObject({
  roles: z.array(RoleSchema).optional(),
  groups: z.array(Name).optional(),
  users: z.array(Name).optional(),
});
export type Readers = z.infer<typeof ReadersSchema>;

const RowOwnerSchema = z.union(
  [
    z.string().regex(/^(?:user|attributes\..+)$/, 'expected "user", "attributes.NAME" or { in: "table.column" }'),
    /** A column of the same source, in the rows that the principal may read. */
    z.strictObject({ in: Name }),
  ],
  'expected "user", "attributes.NAME" or { in: "table.column" }',
);

/** Every rule holds at once, so that adding a rule never opens what another closes. In names, `*` stands for any text. */
export const AccessRuleSchema = z
  .strictObject({
    /** Without one, the rule is about every table. */
    table: Name.optional(),
    columns: z.array(Name).min(1).optional(),
    /**
     * Only these readers may read the rule's columns. With no columns it covers the table, and with no table the
     * source.
     */
    only: ReadersSchema.optional(),
    /** What each of these columns must hold for a row to be read. */
    rows: z.record(Name, RowOwnerSchema).optional(),
    /** Those to whom `rows` does not apply. */
    except: ReadersSchema.optional(),
  })
  .refine(
    ({ only, rows, columns, except }) =>
      rows ? !only && !columns && Object.keys(rows).length > 0 : only !== undefined && !except,
    'a rule has either "only" (with "columns", if it is about those) or "rows" (with "except", if some see them all)',
  );
export type AccessRule = z.infer<typeof AccessRuleSchema>;

export const AccessRulesSchema = z.array(AccessRuleSchema).max(MAX_ACCESS_RULES);
