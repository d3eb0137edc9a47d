//! Standard input and output, in the fastest form that the editor's end allows.

use tokio::io::{AsyncRead, AsyncWrite};

type Input = Box<dyn AsyncRead + Send + Unpin>;
type Output = Box<dyn AsyncWrite + Send + Unpin>;

/// tokio reads and writes these on other threads, and waking those is much of a keystroke's time in a small file.
/// So a pipe or a socket, which is what editors give, is used directly.
pub fn standard_streams() -> (Input, Output) {
    #[cfg(unix)]
    if let Ok(streams) = direct_streams() {
        return streams;
    }
    (Box::new(tokio::io::stdin()), Box::new(tokio::io::stdout()))
}

#[cfg(unix)]
fn direct_streams() -> std::io::Result<(Input, Output)> {
    use std::fs::File;
    use std::io;
    use std::os::fd::{AsFd, OwnedFd};
    use std::os::unix::fs::FileTypeExt;

    use tokio::net::UnixStream;
    use tokio::net::unix::pipe;

    let (input, output) = (
        File::from(io::stdin().as_fd().try_clone_to_owned()?),
        File::from(io::stdout().as_fd().try_clone_to_owned()?),
    );
    let kinds = [input.metadata()?.file_type(), output.metadata()?.file_type()];
    let socket = |file: File| {
        let socket = std::os::unix::net::UnixStream::from(OwnedFd::from(file));
        socket.set_nonblocking(true).and_then(|()| UnixStream::from_std(socket))
    };
    if kinds.iter().all(FileTypeExt::is_socket) {
        Ok((Box::new(socket(input)?), Box::new(socket(output)?)))
    } else if kinds.iter().all(FileTypeExt::is_fifo) {
        Ok((Box::new(pipe::Receiver::from_file(input)?), Box::new(pipe::Sender::from_file(output)?)))
    } else {
        Err(io::ErrorKind::Unsupported.into())
    }
}
