- role: system
  content: Be brief.
