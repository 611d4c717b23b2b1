//! Reading from a build that is still running: Ctrl-C keeps what it wrote, and a refusal does not
//! kill it.
//!
//! A process has one handler for Ctrl-C, so the state here is the process's.

use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{process, thread};

use super::files;
use crate::error::CliResult;

/// As a shell reports a command that Ctrl-C ended.
pub(crate) const INTERRUPTED_STATUS: u8 = 130;
/// The build gets Ctrl-C too, and has this long to print its summary.
const GRACE: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(50);
const CHUNK_BYTES: usize = 64 * 1024;
/// After a refusal, this much more is read. The bound ends an endless pipe.
const MAX_DRAINED_BYTES: usize = 1 << 30;

type Chunks = Receiver<io::Result<Vec<u8>>>;

static IS_READING: AtomicBool = AtomicBool::new(false);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// The pipe that was given up before its end.
static UNFINISHED: Mutex<Option<Chunks>> = Mutex::new(None);

/// Opens a file anywhere, where `-` is stdin.
pub(crate) fn open(path: &Path) -> CliResult<Box<dyn Read>> {
    let reader = files::open(path)?;
    let is_pipe = match path == Path::new("-") {
        true => !io::stdin().is_terminal() && !Path::new("/dev/stdin").is_file(),
        false => !path.is_file(),
    };
    Ok(if is_pipe { Box::new(Pipe::new(reader)) } else { reader })
}

pub(crate) fn was_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::SeqCst)
}

/// Reads on in a pipe that was given up, since closing it would kill the writer.
pub(crate) fn drain() {
    let Some(chunks) = UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner).take() else {
        return;
    };
    let mut drained = 0;
    while drained < MAX_DRAINED_BYTES
        && let Ok(Ok(chunk)) = chunks.recv()
    {
        drained += chunk.len();
    }
}

/// A blocked read cannot be called off, so a thread does it, and this one waits for the thread.
struct Pipe {
    /// `None` after the end.
    chunks: Option<Chunks>,
    chunk: Cursor<Vec<u8>>,
    deadline: Option<Instant>,
}

impl Pipe {
    fn new(mut reader: Box<dyn Read + Send>) -> Self {
        let (sender, chunks) = mpsc::sync_channel(16);
        thread::spawn(move || {
            let mut buffer = vec![0; CHUNK_BYTES];
            loop {
                let chunk = match reader.read(&mut buffer) {
                    Ok(0) => return,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    read => read.map(|length| buffer[..length].to_vec()),
                };
                if sender.send(chunk).is_err() {
                    return;
                }
            }
        });
        IS_READING.store(true, Ordering::SeqCst);
        // This fails if the signal is ignored, as in a background job, or is handled already.
        let _ = ctrlc::try_set_handler(|| {
            if !IS_READING.load(Ordering::SeqCst) || IS_INTERRUPTED.swap(true, Ordering::SeqCst) {
                process::exit(INTERRUPTED_STATUS.into());
            }
        });
        Self { chunks: Some(chunks), chunk: Cursor::default(), deadline: None }
    }

    fn is_out_of_time(&mut self) -> bool {
        was_interrupted()
            && *self.deadline.get_or_insert_with(|| Instant::now() + GRACE) < Instant::now()
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.chunk.position() == self.chunk.get_ref().len() as u64 {
            if self.is_out_of_time() {
                self.chunks = None;
            }
            match self.chunks.as_ref().map(|chunks| chunks.recv_timeout(POLL)) {
                Some(Ok(chunk)) => self.chunk = Cursor::new(chunk?),
                Some(Err(RecvTimeoutError::Timeout)) => {}
                Some(Err(RecvTimeoutError::Disconnected)) | None => return Ok(0),
            }
        }
        self.chunk.read(buffer)
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        IS_READING.store(false, Ordering::SeqCst);
        *UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner) = self.chunks.take();
    }
}
