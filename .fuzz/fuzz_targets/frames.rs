//! Any bytes, as a message for every decoder and as a stream for each end of a `Channel`.

#![no_main]

use std::fmt::Debug;
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use tokio::io::{join, sink};
use tokio::runtime::{Builder, Runtime};
use wardroom_games::{battleships, josephus, war};
use wardroom_protocol::{Channel, Message, Notice, Purpose, Request, SecretKey};

static RUNTIME: LazyLock<Runtime> =
    LazyLock::new(|| Builder::new_current_thread().build().unwrap());

fuzz_target!(|bytes: &[u8]| {
    RUNTIME.block_on(async {
        read::<Request>(bytes).await;
        read::<Notice>(bytes).await;
        read::<battleships::Deal>(bytes).await;
        read::<battleships::Move>(bytes).await;
        read::<battleships::Event>(bytes).await;
        read::<war::Deal>(bytes).await;
        read::<war::Move>(bytes).await;
        read::<war::Event>(bytes).await;
        read::<josephus::Deal>(bytes).await;
        read::<josephus::Move>(bytes).await;
        read::<josephus::Event>(bytes).await;

        // Bytes that ignore the other end's fresh key can never finish a handshake.
        let key = SecretKey::new([1; 32]);
        assert!(Channel::accept(join(bytes, sink()), &key).await.is_err());
        assert!(Channel::connect(join(bytes, sink()), &key, Purpose::Play).await.is_err());
    });
});

async fn read<M: Message + PartialEq + Debug>(bytes: &[u8]) {
    let survives_encoding = |message: M| assert_eq!(M::decode(&message.encode()), Ok(message));
    if let Ok(message) = M::decode(bytes) {
        survives_encoding(message);
    }
    let mut channel = Channel::in_process(join(bytes, sink()));
    while let Ok(message) = channel.receive().await {
        survives_encoding(message);
    }
}
