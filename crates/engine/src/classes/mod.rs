//! Class agents. One session holds the instances and the workflow for the whole run (`serve`). For each step it
//! calls the host, which runs the tool loop and calls back for whatever lives in the script (`step`, `script`).

pub mod class_run;
pub mod model;
pub mod ordered_calls;
pub mod prompt_files;
pub mod provider;
pub mod script;
pub mod serve;
pub mod step;
