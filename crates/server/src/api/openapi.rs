//! The OpenAPI document.

use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::operations::{Audience, Class, OPERATIONS, Operation};
use crate::wire::{Figures, Play, Problem, RunInput, SocketPush, SocketReply, SocketRequest, Watch};

const DESCRIPTION: &str = "Amounts are millionths of a currency unit, and times are Unix milliseconds. Every call can \
    also be made over the WebSocket at /v1/ws: send a SocketRequest whose method is the operationId, and a \
    SocketReply comes back. A game with no stake is played there alone, with the methods play (Play), \
    input (RunInput), leave and watch (Watch); its updates come as SocketPush frames.";

/// The fields of a call that has no body, as path and query parameters.
fn parameters(operation: &Operation, input: &Value, schemas: &SchemaGenerator) -> Vec<Value> {
    let name = input["$ref"].as_str().and_then(|reference| reference.rsplit('/').next()).unwrap_or_default();
    let input = schemas.definitions().get(name).unwrap_or(input);
    let parameter = |(name, schema): (&String, &Value)| {
        let place = if operation.path.contains(&format!("{{{name}}}")) { "path" } else { "query" };
        let required = input["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
        json!({ "name": name, "in": place, "required": required, "schema": schema })
    };
    input["properties"].as_object().into_iter().flatten().map(parameter).collect()
}

fn describe(operation: &Operation, schemas: &mut SchemaGenerator) -> Value {
    let (input, output) = (operation.schemas)(schemas);
    let (tag, security) = match operation.audience {
        Audience::Anyone => ("players", json!([])),
        Audience::Visitor => ("players", json!([{}, { "token": [] }])),
        Audience::Player => ("players", json!([{ "token": [] }])),
        Audience::Operator => ("operators", json!([{ "apiKey": [] }])),
    };
    let problem = json!({ "application/problem+json": { "schema": schemas.subschema_for::<Problem>() } });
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
        described["requestBody"] =
            json!({ "required": true, "content": { "application/json": { "schema": input } } });
    } else {
        described["parameters"] = parameters(operation, input.as_value(), schemas).into();
    }
    if operation.class == Class::Play {
        let schema = json!({ "type": "string", "minLength": 1, "maxLength": 255 });
        described["parameters"] =
            json!([{ "name": "Idempotency-Key", "in": "header", "required": true, "schema": schema }]);
    }
    described
}

/// The OpenAPI 3.1 document that a server gives at `/v1/openapi.json`.
pub fn openapi() -> Value {
    let settings = SchemaSettings::draft2020_12()
        .with(|settings| settings.definitions_path = "/components/schemas".into());
    let mut schemas = settings.into_generator();
    let mut paths = Map::new();
    for operation in OPERATIONS {
        let path = paths.entry(operation.path).or_insert_with(|| json!({}));
        path[operation.method.to_lowercase()] = describe(operation, &mut schemas);
    }
    schemas.subschema_for::<(Figures, SocketRequest, SocketReply, SocketPush, Play, RunInput, Watch)>();
    let bearer = |description| json!({ "type": "http", "scheme": "bearer", "description": description });
    json!({
        "openapi": "3.1.0",
        "info": { "title": "Oddsmith game server", "version": env!("CARGO_PKG_VERSION"), "description": DESCRIPTION },
        "paths": paths,
        "components": {
            "schemas": schemas.take_definitions(true),
            "securitySchemes": { "token": bearer("A session's token"), "apiKey": bearer("An operator's API key") },
        },
    })
}
