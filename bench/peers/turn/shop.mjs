/** What every contender's assistant is made of. */
export const INSTRUCTIONS = "You help the support staff of a shop.";
export const TABLE = "orders(id INTEGER PRIMARY KEY, status TEXT, total REAL, tracking_number TEXT)";
export const TRACKING = "Says where a parcel is now, by its tracking number";
export const ORDERS = 1_000;

export const questionAbout = (order) => `Where is order ${order}?`;
export const sqlFor = (order, table) => `SELECT tracking_number FROM ${table} WHERE id = ${order}`;
export const replyAbout = (order) =>
  `Order ${order} has left our warehouse and is now at the depot in Lille. The carrier expects to deliver it in 2 days. Is there anything else that you would like to know about it?`;
