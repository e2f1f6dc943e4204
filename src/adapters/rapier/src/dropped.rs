//! What the web build puts in place of the functions that `unused.txt` names.

/// Ends the game as any panic does.
///
/// # Safety
/// `pattern` points to `length` bytes of UTF-8.
#[unsafe(no_mangle)]
unsafe extern "C" fn jn_reached_dropped_code(pattern: *const u8, length: usize) -> ! {
    let pattern = unsafe { str::from_utf8_unchecked(core::slice::from_raw_parts(pattern, length)) };
    panic!("this build of Jounce dropped code that it needs. Take {pattern} out of unused.txt")
}
