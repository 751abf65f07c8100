import { scriptedModel } from "@weir/models";
import { describe, expect, it } from "vitest";
import { openWeir } from "./support/open-weir.ts";

describe("a prompt", () => {
  it("is filled from inputs and properties in one pass, and streams its text", async () => {
    const model = scriptedModel({ replies: ["Bonjour Ada"] });
    const { add, call, messages } = await openWeir({ models: [model] });
    await add({
      name: "translator",
      properties: { language: "French" },
      adapter: { kind: "model", prompt: "In {{language}}: {{ source }}" },
    });
    expect(await call("translator", { source: "{{language}} $&" })).toEqual({ text: "Bonjour Ada" });
    expect(model.requests[0].messages).toEqual([{ role: "user", content: "In French: {{language}} $&" }]);
    expect((await messages({ include: ["text"], chunks: true })).length).toBeGreaterThan(1);
  });

  it("takes its schema from its outputs, and its model from a property", async () => {
    const careful = scriptedModel({
      name: "careful",
      replies: [{ value: { mood: "meh" } }, { value: { mood: "glad" } }],
    });
    const { add, call } = await openWeir({ models: [scriptedModel({ replies: [] }), careful] });
    const outputs = { mood: { enum: ["glad", "sad"] } };
    await add({
      name: "mood",
      outputs,
      properties: { model: "careful" },
      adapter: { kind: "model", prompt: "{{text}}" },
    });
    expect(await call("mood", { text: "Hooray" })).toEqual({ mood: "glad" });
  });

  it("is refused where a slot names no input", async () => {
    const { add } = await openWeir();
    const agent = { name: "typo", inputs: { text: {} }, adapter: { kind: "model", prompt: "{{txet}}" } };
    await expect(add(agent)).rejects.toThrow('Did you mean "text"?');
  });
});

describe("an ONNX model", () => {
  const onnx = (task, model, features) => ({
    name: "model",
    adapter: { kind: "onnx", task, model: `../fixtures/${model}`, features },
  });

  it("from scikit-learn predicts what scikit-learn does", async () => {
    const { add, call } = await openWeir();
    await add(onnx("tabular", "churn.onnx", ["years", "complaints"]));
    expect(await call("model", { years: 4, complaints: 5 })).toEqual({
      prediction: "leaves",
      probabilities: [expect.closeTo(0.85924, 4), expect.closeTo(0.14076, 4)],
    });
    await add(onnx("tabular", "forest.onnx"));
    expect(await call("model", { features: [1, 9] })).toEqual({ prediction: 1 });
    await expect(call("model", { features: [1] })).rejects.toThrow("fewer than 2 items");
    await add(onnx("tabular", "rent.onnx"));
    expect(await call("model", { city: "Oslo", area: 50 })).toEqual({ prediction: expect.closeTo(600, 1) });
  });

  it("classifies a text", async () => {
    const { add, call } = await openWeir();
    await add(onnx("classification", "sentiment"));
    expect(await call("model", { text: "Good, good, not bad" })).toMatchObject({
      label: "POSITIVE",
      score: expect.closeTo(1 / (1 + Math.exp(-1)), 5),
    });
  });

  it("from Hugging Face embeds a text", async ({ skip }) => {
    const { add, call } = await openWeir();
    await add({ name: "model", adapter: { kind: "onnx", task: "embedding", model: "Xenova/all-MiniLM-L6-v2" } }).catch(
      (error) => {
        skip(error.code === "model_unavailable", error.message);
        throw error;
      },
    );
    const [cat, kitten, tax] = await Promise.all(
      ["cat", "kitten", "tax"].map(async (text) => (await call("model", { text })).embedding),
    );
    const nearness = (other) => cat.reduce((sum, value, at) => sum + value * other[at], 0);
    expect(nearness(kitten)).toBeGreaterThan(nearness(tax) + 0.3);
  });

  it("is refused where the file or the features do not fit", async () => {
    const { add } = await openWeir();
    await expect(add(onnx("tabular", "churn.onnx", ["years"]))).rejects.toThrow(
      "takes 2 values, but 1 features are listed",
    );
    await expect(add(onnx("tabular", "gone.onnx"))).rejects.toThrow("There is no file");
  });
});
