#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| enc::fuzzing::grammar(text));
