//! Keep-alives. The test stands for the run, and writes only once it has seen what it waits for.

use futures::FutureExt;
use http_body_util::BodyExt;

use super::*;

const BRIEF: Duration = Duration::from_millis(1);

async fn next(body: &mut axum::body::Body) -> Option<Bytes> {
    Some(body.frame().await?.unwrap().into_data().unwrap())
}

#[tokio::test]
async fn a_silent_stream_gets_comments_before_and_after_its_first_text() {
    let buffer = Arc::<Mutex<Buffer>>::default();
    let response = Outbox::new(buffer.clone(), EVENT_STREAM, BRIEF).respond().await.unwrap();
    assert_eq!((response.status().as_u16(), buffer.lock().begun), (200, true));

    let mut body = response.into_body();
    for text in ["first", "second"] {
        assert_eq!([next(&mut body).await.unwrap(), next(&mut body).await.unwrap()], [KEEP_ALIVE; 2]);
        buffer.lock().bytes.extend_from_slice(text.as_bytes());
        assert_eq!(next(&mut body).await.unwrap(), text);
    }
    buffer.lock().ended = true;
    assert_eq!(next(&mut body).await, None);
}

#[tokio::test]
async fn an_unstreamed_answer_gets_none() {
    let mut response = Box::pin(Outbox::new(Arc::default(), "application/json", BRIEF).respond());
    assert!(response.as_mut().now_or_never().is_none());
    tokio::time::sleep(BRIEF * 5).await;
    assert!(response.now_or_never().is_none());
}
