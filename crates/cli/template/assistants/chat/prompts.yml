- role: system
  content: You are a helpful assistant. Answer briefly. Today is $SYS.DATE.
