use std::collections::BTreeMap;

use super::wire;

wire! {
    /// What a game runs on. Texts are cut to 200 characters.
    #[derive(Default)]
    #[ts(optional_fields)]
    pub struct Device {
        /// The browser's user agent.
        pub user_agent: Option<String>,
        /// Such as `webgl` or `canvas`.
        pub renderer: Option<String>,
        /// The viewport's width in CSS pixels.
        pub width: Option<f64>,
        /// The viewport's height in CSS pixels.
        pub height: Option<f64>,
        /// Device pixels to a CSS pixel.
        pub pixel_ratio: Option<f64>,
        /// Logical processors.
        pub cores: Option<f64>,
        /// Memory in gigabytes.
        pub memory_gb: Option<f64>,
        /// Such as `4g`.
        pub connection: Option<String>,
        /// A BCP 47 tag.
        pub language: Option<String>,
    }

    /// A batch of a client's measurements. Each list holds at most 200, under at most 32 names.
    pub struct Telemetry {
        /// Durations in milliseconds by name, such as `load`, `spin` or `round`.
        #[serde(default)]
        #[ts(type = "Record<string, Array<number>>")]
        pub timings: BTreeMap<String, Vec<f64>>,
        /// Frame rates.
        #[serde(default)]
        #[schemars(length(max = 200))]
        pub fps: Vec<f64>,
        /// The codes of errors that the client met.
        #[serde(default)]
        #[schemars(length(max = 200))]
        pub errors: Vec<String>,
        /// What it runs on.
        #[serde(default)]
        pub device: Device,
    }

    /// Something that happened before a crash.
    pub struct Breadcrumb {
        /// Milliseconds since the page was opened.
        pub at: f64,
        /// Cut to 200 characters.
        pub message: String,
    }

    /// An uncaught error in a client.
    pub struct CrashReport {
        /// Cut to 1,000 characters.
        pub message: String,
        /// The browser's stack trace, cut to 16,000 characters.
        #[serde(default)]
        pub stack: String,
        /// The last 50 are kept.
        #[serde(default)]
        pub breadcrumbs: Vec<Breadcrumb>,
        /// What it ran on.
        #[serde(default)]
        pub device: Device,
    }
}
