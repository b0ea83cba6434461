- role: system
  content: Rate the user's report. Answer "urgent" if it stops people from working or paying, and "normal" if not.
