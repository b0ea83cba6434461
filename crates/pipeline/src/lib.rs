//! One run of an assistant: hooks, turns, delegation, budgets and the trace.
