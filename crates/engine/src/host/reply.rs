//! The answer to a host call, as JSON of the type that the list of calls promises.

use std::marker::PhantomData;

use futures::future::BoxFuture;
use serde::Serialize;
use yao_script::Reply;
use yao_types::{Error, Result};

pub struct ReplyWith<T>(PhantomData<fn(T)>);

/// For a call that has to wait only sometimes.
pub enum Eventually<T> {
    Now(T),
    Later(BoxFuture<'static, Result<T>>),
}

impl<T: Serialize + 'static> ReplyWith<T> {
    pub fn new() -> Self {
        Self(PhantomData)
    }

    pub fn now(self, value: T) -> Result<Reply> {
        to_json(&value).map(Reply::Now)
    }

    pub fn later(self, work: impl Future<Output = Result<T>> + Send + 'static) -> Result<Reply> {
        Ok(Reply::Later(Box::pin(async move { to_json(&work.await?) })))
    }

    pub fn eventually(self, value: Eventually<T>) -> Result<Reply> {
        match value {
            Eventually::Now(value) => self.now(value),
            Eventually::Later(work) => self.later(work),
        }
    }
}

fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::internal(error.to_string()))
}
