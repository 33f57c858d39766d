//! The link by which phones get in: this computer's address, and a token.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use qrcode::render::{svg, unicode};
use qrcode::{EcLevel, QrCode};

use crate::console;

const TOKEN_BYTES: usize = 16;

pub struct Invitation {
    pub token: String,
    token_file: PathBuf,
    /// A link for each of this computer's networks, the likeliest first. Never empty.
    links: Vec<String>,
}

impl Invitation {
    pub fn new(save: &Path, port: u16) -> Result<Self> {
        let name = save.file_name().unwrap_or_default().to_string_lossy();
        let token_file = save.with_file_name(format!(".{name}.token"));
        let token = kept_token(&token_file)
            .with_context(|| format!("can't keep the token in {}", token_file.display()))?;
        let mut addresses = network_addresses();
        if addresses.is_empty() {
            console::warn("this computer is on no network, so no phone can reach it");
            addresses.push(Ipv4Addr::LOCALHOST);
        }
        let links =
            addresses.iter().map(|ip| format!("http://{ip}:{port}/?token={token}")).collect();
        Ok(Self { token, token_file, links })
    }

    /// The link, its QR code, and what to do if it fails.
    pub fn welcome(&self) -> Result<String> {
        // Drawn for light text on a dark terminal. Cameras read the negative too.
        let (ink, paper) = (unicode::Dense1x2::Light, unicode::Dense1x2::Dark);
        let code = self.code()?.render().dark_color(ink).light_color(paper).build();
        let others = self.links[1..].iter().map(|link| format!("\nOn another network: {link}"));
        Ok(format!(
            "{}\n{code}\nScan it with a phone on the same Wi-Fi. Whoever has the link can change the game.\n\
             It still works after a restart; delete {} for a new one.{}",
            self.links[0],
            self.token_file.display(),
            others.collect::<String>(),
        ))
    }

    pub fn svg(&self) -> Result<String> {
        Ok(self.code()?.render::<svg::Color>().build())
    }

    fn code(&self) -> Result<QrCode> {
        Ok(QrCode::with_error_correction_level(&self.links[0], EcLevel::L)?)
    }
}

/// Whether one of this computer's interfaces has the address.
pub fn is_own(address: IpAddr) -> bool {
    if_addrs::get_if_addrs().is_ok_and(|all| all.iter().any(|interface| interface.ip() == address))
}

/// Home networks come first, and the bridges of containers and tunnels last.
fn network_addresses() -> Vec<Ipv4Addr> {
    const VIRTUAL: [&str; 9] =
        ["docker", "br-", "bridge", "veth", "vEth", "virbr", "vmnet", "tun", "utun"];
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let ranked = interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => {
            let is_virtual = VIRTUAL.iter().any(|start| interface.name.starts_with(start));
            Some((
                (!interface.is_oper_up(), is_virtual, !ip.is_private(), ip.octets()[0] != 192),
                ip,
            ))
        }
        _ => None,
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort();
    ranked.into_iter().map(|(_, ip)| ip).collect()
}

/// The token outlives the server, so that phones find their way back after a restart.
fn kept_token(file: &Path) -> io::Result<String> {
    let is_token = |text: &String| {
        text.len() == 2 * TOKEN_BYTES && text.bytes().all(|b| b.is_ascii_hexdigit())
    };
    if let Some(token) = fs::read_to_string(file).ok().filter(is_token) {
        return Ok(token);
    }
    let mut random = [0; TOKEN_BYTES];
    getrandom::fill(&mut random)?;
    let token: String = random.iter().map(|byte| format!("{byte:02x}")).collect();

    let _ = fs::remove_file(file);
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut kept = options.write(true).create_new(true).open(file)?;
    kept.write_all(token.as_bytes())?;
    kept.sync_all()?;
    Ok(token)
}
