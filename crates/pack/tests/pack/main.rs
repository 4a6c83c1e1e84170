mod drawing;
mod mistakes;
mod signing;
mod sound;
mod support;
mod typescript;
