//! What one socket is playing or watching, and the calls that only a socket can make.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::operations::{Audience, Class, Params};
use super::{Api, require_token};
use crate::engine::{Outbox, Reply, Stream, Uploaded, no_open_run};
use crate::wire::Empty;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StreamCall {
    Play,
    Upload,
    Watch,
    Leave,
}

impl StreamCall {
    pub const ALL: [Self; 4] = [Self::Play, Self::Upload, Self::Watch, Self::Leave];

    pub fn name(self) -> &'static str {
        match self {
            Self::Play => "play",
            Self::Upload => "upload",
            Self::Watch => "watch",
            Self::Leave => "leave",
        }
    }
}

pub(super) struct Line {
    pub api: Arc<Api>,
    pub address: IpAddr,
    pub outbox: Outbox,
    /// With the token that it was opened with.
    stream: Mutex<Option<(Stream, String)>>,
    /// For the next `watch`.
    uploaded: Mutex<Uploaded>,
}

impl Line {
    pub fn new(api: Arc<Api>, address: IpAddr, outbox: Outbox) -> Self {
        Self { api, address, outbox, stream: Mutex::default(), uploaded: Mutex::default() }
    }

    fn stream(&self) -> MutexGuard<'_, Option<(Stream, String)>> {
        self.stream.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_streaming(&self) -> bool {
        self.stream().as_ref().is_some_and(|(stream, _)| !stream.has_ended())
    }

    /// Hands an input to the run, which answers it.
    pub fn input(&self, id: u64, params: Params) -> Reply<()> {
        let stream = self.stream();
        let (stream, token) = stream.as_ref().ok_or_else(no_open_run)?;
        self.api.limiter.admit_input(token, Instant::now())?;
        stream.send(id, params.read()?)
    }

    async fn leave(&self) {
        let earlier = self.stream().take();
        if let Some((stream, _)) = earlier {
            stream.leave().await;
        }
    }

    pub async fn call(&self, call: StreamCall, token: Option<&str>, params: Params) -> Reply<String> {
        let (api, outbox) = (&self.api, self.outbox.clone());
        let admit = |class| {
            api.limiter.admit_as(Audience::Player, class, self.address, token, Instant::now())?;
            require_token(token)
        };
        let uploaded = || self.uploaded.lock().unwrap_or_else(PoisonError::into_inner);
        let opened = match call {
            StreamCall::Upload => {
                let (token, part) = (admit(Class::Plain)?, params.read()?);
                let held = std::mem::take(&mut *uploaded());
                let held = api.engine.upload(token, held, part, &api.upload_room).await?;
                *uploaded() = held;
                return Ok("{}".into());
            }
            StreamCall::Leave => {
                params.read::<Empty>()?;
                self.leave().await;
                None
            }
            StreamCall::Play => {
                let (token, play) = (admit(Class::Run)?, params.read()?);
                self.leave().await;
                Some((api.engine.play(token, play, outbox, api.stopping.subscribe()).await?, token.into()))
            }
            StreamCall::Watch => {
                let (token, watch) = (admit(Class::Run)?, params.read()?);
                let held = std::mem::take(&mut *uploaded());
                self.leave().await;
                Some((api.engine.watch(token, watch, held, outbox).await?, token.into()))
            }
        };
        (*self.stream(), *uploaded()) = (opened, Uploaded::default());
        Ok("{}".into())
    }
}
