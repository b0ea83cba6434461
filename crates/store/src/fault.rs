//! The error for a failure of the database, as opposed to one of the caller's.

use yao_types::{Error, ErrorKind};

pub fn fault(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Store, message)
}
