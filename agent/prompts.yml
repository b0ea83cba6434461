# These go before every assistant's own prompts.
- role: system
  content: Reply in the language that the user writes in.
