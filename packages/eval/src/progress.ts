export type OnProgress = (progress: { readonly done: number; readonly total: number }) => void;
