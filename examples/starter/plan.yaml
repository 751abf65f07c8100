# weir run plan.yaml --input name=Ada
steps:
  hello:
    agent: greeter
    inputs:
      person: { from: input.name }
      language: { value: French }
outputs:
  text: { from: hello.greeting }
