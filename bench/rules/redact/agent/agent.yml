redact:
  - { pattern: '\b\d{4}([ -]?\d{4}){3}\b', with: "[card]" }
  - { pattern: '[\w.+-]+@[\w-]+(\.[\w-]+)+', with: "[email]" }
  - { pattern: '\b\d{3}-\d{2}-\d{4}\b', with: "[ssn]" }
  - { pattern: '\bsk-[A-Za-z0-9_-]{20,}', with: "[key]" }
  - { pattern: "(?i)project falcon" }
