//! The OpenAPI document.

use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::operations::{Audience, Class, OPERATIONS, Operation};
use crate::wire::{
    Figures, PRINTABLE, Play, Problem, RunInput, SocketPush, SocketReply, SocketRequest, Upload, Watch,
};

const DESCRIPTION: &str = "Amounts are millionths of a currency unit, and times are Unix milliseconds. Every call can \
    also be made over the WebSocket at /v1/ws: send a SocketRequest whose method is the operationId, and a \
    SocketReply comes back. A game with no stake is played there alone, with the methods play (Play), \
    input (RunInput), leave, upload (Upload) and watch (Watch); its updates come as SocketPush frames.";

/// JSON Schema knows nothing of an integer's width.
fn bound_integer(schema: &mut Schema) {
    let (least, most) = match schema.get("format").and_then(Value::as_str) {
        Some("uint32") => (0, u32::MAX.into()),
        Some("int64") => (i64::MIN, i64::MAX),
        _ => return,
    };
    for (keyword, bound) in [("minimum", least), ("maximum", most)] {
        schema.ensure_object().entry(keyword).or_insert(bound.into());
    }
}

/// The fields of a call that has no body, as path and query parameters.
fn parameters(operation: &Operation, input: &Value) -> Vec<Value> {
    let parameter = |(name, schema): (&String, &Value)| {
        let place = if operation.path.contains(&format!("{{{name}}}")) { "path" } else { "query" };
        let required = input["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
        // A query has no null: the parameter is left out.
        let mut schema = schema.clone();
        if let Some(kind) = schema["type"].get(0).cloned() {
            schema["type"] = kind;
        }
        json!({ "name": name, "in": place, "required": required, "schema": schema })
    };
    input["properties"].as_object().into_iter().flatten().map(parameter).collect()
}

fn describe(operation: &Operation, requests: &mut SchemaGenerator, replies: &mut SchemaGenerator) -> Value {
    let (input, output) = (operation.schemas)(requests, replies);
    let name = input.as_value()["$ref"].as_str().and_then(|reference| reference.rsplit('/').next());
    let mut fields = requests.definitions()[name.unwrap_or_default()].clone();
    if let Ok(schema) = <&mut Schema>::try_from(&mut fields) {
        RecursiveTransform(bound_integer).transform(schema);
    }
    let (tag, security) = match operation.audience {
        Audience::Anyone => ("players", json!([])),
        Audience::Visitor => ("players", json!([{}, { "token": [] }])),
        Audience::Player => ("players", json!([{ "token": [] }])),
        Audience::Operator => ("operators", json!([{ "apiKey": [] }])),
    };
    let problem = json!({ "application/problem+json": { "schema": replies.subschema_for::<Problem>() } });
    let mut described = json!({
        "operationId": operation.name,
        "summary": operation.summary.trim(),
        "tags": [tag],
        "security": security,
        "responses": {
            "200": { "description": "The result", "content": { "application/json": { "schema": output } } },
            "default": { "description": "A refusal", "content": problem },
        },
    });
    if operation.has_body() {
        let required = operation.method == "PUT" || fields.get("required").is_some();
        described["requestBody"] =
            json!({ "required": required, "content": { "application/json": { "schema": input } } });
    } else {
        described["parameters"] = parameters(operation, &fields).into();
    }
    if operation.class == Class::Play {
        let schema = json!({ "type": "string", "minLength": 1, "maxLength": 255, "pattern": PRINTABLE });
        let description =
            "New for each request, and the same for its retries. Only play money may leave it out.";
        described["parameters"] = json!([{ "name": "Idempotency-Key", "in": "header", "description": description, "schema": schema }]);
    }
    described
}

/// The OpenAPI 3.1 document that a server gives at `/v1/openapi.json`.
pub(crate) fn openapi() -> Value {
    let settings = SchemaSettings::draft2020_12()
        .with(|settings| settings.definitions_path = "/components/schemas".into());
    // A field that may be null can be left out of a request, but is always in a reply.
    let mut requests = settings.clone().with_transform(RecursiveTransform(bound_integer)).into_generator();
    let mut replies = settings.for_serialize().into_generator();
    let mut paths = Map::new();
    for operation in OPERATIONS {
        let path = paths.entry(operation.path).or_insert_with(|| json!({}));
        path[operation.method.to_lowercase()] = describe(operation, &mut requests, &mut replies);
    }
    requests.subschema_for::<(SocketRequest, Play, RunInput, Upload, Watch)>();
    replies.subschema_for::<(Figures, SocketReply, SocketPush)>();
    let mut schemas = replies.take_definitions(true);
    schemas.extend(requests.take_definitions(true));
    schemas.sort_keys();
    let bearer = |description| json!({ "type": "http", "scheme": "bearer", "description": description });
    json!({
        "openapi": "3.1.0",
        "info": { "title": "Oddsmith game server", "version": env!("CARGO_PKG_VERSION"), "description": DESCRIPTION },
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": { "token": bearer("A session's token"), "apiKey": bearer("An operator's API key") },
        },
    })
}
