//! Numbers, a 20-second run to balance a bank at zero.
