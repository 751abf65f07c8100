/** What every contender's assistant is made of. */
export const INSTRUCTIONS = "You help the support staff of a shop.";
export const TABLE = "orders(id INTEGER PRIMARY KEY, status TEXT, total REAL, tracking_number TEXT)";
export const TRACKING = "Says where a parcel is now, by its tracking number";
export const ORDERS = 1_000;
export const FILL_ORDERS = `CREATE TABLE ${TABLE};
  WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < ${ORDERS})
  INSERT INTO orders SELECT id, 'shipped', id * 1.5, 'TRK-' || (100000 + id) FROM n`;

/** The API as Weir registers it. */
export const trackingAgent = (url) => ({
  name: "track",
  description: TRACKING,
  inputs: { tracking_number: { type: "string" } },
  outputs: { location: { type: "string" }, days: { type: "integer" } },
  adapter: { kind: "http", url: `${url}/parcels/{tracking_number}` },
});

export const questionAbout = (order) => `Where is order ${order}?`;
export const sqlFor = (order, table) => `SELECT tracking_number FROM ${table} WHERE id = ${order}`;
export const replyAbout = (order) =>
  `Order ${order} has left our warehouse and is now at the depot in Lille. The carrier expects to deliver it in 2 days. Is there anything else that you would like to know about it?`;
