mod drawing;
mod mistakes;
mod pictures;
mod signing;
mod sound;
mod support;
mod typescript;
