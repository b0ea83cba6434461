# Settings of the example app. docs/configuration.md lists them all.
system:
  default: $ENV.MODEL # The model of every assistant that names none. See .env.example.
redact:
  - { pattern: '\b\d{4}([ -]?\d{4}){3}\b', with: "[card]" }
