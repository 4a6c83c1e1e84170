mod battery;
mod pool;
mod stand_in;
