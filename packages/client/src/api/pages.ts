/** The pages of a list, each fetched with the cursor that the one before gave. */
export async function* pages<Page extends { readonly next?: string }>(
  getPage: (after: string | undefined) => Promise<Page>,
): AsyncGenerator<Page> {
  let after: string | undefined;
  do {
    const page = await getPage(after);
    yield page;
    after = page.next;
  } while (after !== undefined);
}
