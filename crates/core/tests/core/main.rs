mod conformance;
mod dice;
mod games;
mod histogram;
mod money;
