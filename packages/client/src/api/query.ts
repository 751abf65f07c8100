import {
  dataQuery,
  dataSave,
  dataTransform,
  type QueryPlan,
  type QueryRequest,
  type QueryResult,
  type ReplyOf,
  type Requester,
  type RequestOf,
  type RequestOptions,
} from "@weir/messages";

/** The data planner. */
export interface QueryApi {
  /**
   * Answers from the registered sources. Where it declines, it throws.
   *
   * @example const { rows } = await weir.query({ question: "How many customers are from Brazil?" });
   */
  query(request: QueryRequest, options?: RequestOptions): Promise<QueryResult>;
  /** The plan of a query with its projected figures. Only with `analyze` is it run, for the actual ones. */
  explain(request: QueryRequest, options?: RequestOptions): Promise<QueryPlan>;
  /**
   * Makes a query an agent, whose inputs are its parameters and whose output is `table`.
   *
   * @example await weir.saveQuery({ name: "by-country", description: "Lists a country's customers", sql });
   */
  saveQuery(query: RequestOf<typeof dataSave>, options?: RequestOptions): Promise<ReplyOf<typeof dataSave>>;
  /** Makes a value fit a JSON Schema, as the coordinator does between two agents. */
  transform(request: RequestOf<typeof dataTransform>, options?: RequestOptions): Promise<ReplyOf<typeof dataTransform>>;
}

export function queryApi(request: Requester): QueryApi {
  return {
    query: (query, options) => request(dataQuery, query, options),
    explain: async (query, options) => (await request(dataQuery, { ...query, explain: true }, options)).plan,
    saveQuery: (query, options) => request(dataSave, query, options),
    transform: (transform, options) => request(dataTransform, transform, options),
  };
}
