//! The floor: one task a pair of sockets, on one thread, echoing each frame to both.

use std::net::Ipv4Addr;

use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Mutex;
use tokio_util::codec::{Framed, LengthDelimitedCodec};

use crate::Result;
use crate::drive::Table;

pub struct Pair {
    ends: [Framed<TcpStream, LengthDelimitedCodec>; 2],
    moves: usize,
}

pub async fn serve<Never>() -> Result<Never> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    println!("{}", listener.local_addr()?.port());
    loop {
        let pair = Pair::of([listener.accept().await?.0, listener.accept().await?.0])?;
        tokio::spawn(pair.echo());
    }
}

impl Pair {
    fn of(streams: [TcpStream; 2]) -> Result<Self> {
        streams.iter().try_for_each(|stream| stream.set_nodelay(true))?;
        let ends =
            streams.map(|stream| Framed::with_capacity(stream, LengthDelimitedCodec::new(), 256));
        Ok(Self { ends, moves: 0 })
    }

    pub async fn open(port: u16) -> Result<Self> {
        // The relay pairs sockets in the order that they come.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::const_new(());
        let _turn = ONE_AT_A_TIME.lock().await;
        let connect = || TcpStream::connect((Ipv4Addr::LOCALHOST, port));
        Self::of([connect().await?, connect().await?])
    }

    async fn echo(mut self) -> Result<()> {
        loop {
            let [one, other] = &mut self.ends;
            let heard =
                tokio::select! { frame = one.next() => frame, frame = other.next() => frame };
            let frame = heard.ok_or("closed")??.freeze();
            for end in &mut self.ends {
                end.send(frame.clone()).await?;
            }
        }
    }
}

impl Table for Pair {
    async fn play_move(&mut self) -> Result<()> {
        self.moves += 1;
        self.ends[self.moves % 2].send(Bytes::from_static(&[0; 24])).await?;
        for end in &mut self.ends {
            end.next().await.ok_or("the relay hung up")??;
        }
        Ok(())
    }

    async fn keep_alive(&mut self) -> Result<()> {
        Ok(())
    }
}
