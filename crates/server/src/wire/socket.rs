use serde_json::Value;

use super::{Problem, RunUpdate, wire};

wire! {
    /// A call over the WebSocket: one text frame.
    pub struct SocketRequest {
        /// Comes back in the reply.
        pub id: u64,
        /// The call's name, which is its `operationId` in the OpenAPI document, or `play`, `input`, `leave`, `upload` or `watch`.
        pub method: String,
        /// What `Authorization: Bearer` holds over HTTP.
        #[ts(optional)]
        pub token: Option<String>,
        /// What `Idempotency-Key` holds over HTTP.
        #[ts(optional)]
        pub key: Option<String>,
        /// The body, query and path parameters, in one object.
        #[serde(default)]
        #[ts(optional, type = "unknown")]
        pub params: Option<Value>,
    }

    /// The answer to a call, with either `result` or `error`. All but inputs are answered in order.
    pub struct SocketReply {
        /// The request's id; null if the frame could not be read.
        pub id: Option<u64>,
        /// What the body is over HTTP.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional, type = "unknown")]
        pub result: Option<Value>,
        /// Why the call was refused.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub error: Option<Problem>,
    }

    /// What the server sends unasked, after `play` or `watch`.
    pub struct SocketPush {
        /// What has happened.
        pub update: RunUpdate,
    }
}
