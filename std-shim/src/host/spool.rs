//! Writing a replay on another thread, so that a slow disk makes no tick late.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tokio::fs::{self, File};
use tokio::io::AsyncWriteExt;
use tokio::sync::mpsc;

use crate::transport::random_secret;

/// Writes that may wait for the disk. A replay makes a few every two seconds.
const BACKLOG: usize = 1024;

pub(super) struct Spool(mpsc::Sender<Vec<u8>>);

/// The future makes the file and fills it, until the spool is dropped or the disk fails.
pub(super) fn spool(path: PathBuf) -> (Spool, impl Future<Output = io::Result<()>>) {
    let (spool, mut waiting) = mpsc::channel::<Vec<u8>>(BACKLOG);
    (Spool(spool), async move {
        File::create_new(&path).await?;
        while let Some(bytes) = waiting.recv().await {
            // It is not kept open, since a process may have fewer descriptors than rooms.
            let mut file = File::options().append(true).open(&path).await?;
            file.write_all(&bytes).await?;
            file.flush().await?;
        }
        Ok(())
    })
}

impl Write for Spool {
    /// A disk's own failure is for the future to report.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.try_send(bytes.to_vec()) {
            Err(mpsc::error::TrySendError::Full(_)) => Err(io::Error::other("the disk has fallen too far behind")),
            _ => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Fails now if replays could not be written, and not after each match.
pub(super) async fn prepare_folder(folder: &Path) -> io::Result<()> {
    let trial = folder.join(hex::encode(random_secret()?));
    let prepare = async {
        fs::create_dir_all(folder).await?;
        File::create_new(&trial).await?;
        fs::remove_file(&trial).await
    };
    prepare
        .await
        .map_err(|cause| io::Error::new(cause.kind(), format!("cannot record in {}: {cause}", folder.display())))
}
