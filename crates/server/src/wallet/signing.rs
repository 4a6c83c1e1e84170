//! RSA-SHA256 (PKCS#1 v1.5) signatures over a wallet call's exact bytes.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use ring::signature::{RSA_PKCS1_2048_8192_SHA256, RSA_PKCS1_SHA256, RsaKeyPair, UnparsedPublicKey};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{PrivateKeyDer, SubjectPublicKeyInfoDer};

use crate::Error;

pub(crate) const SIGNATURE_HEADER: &str = "x-hub88-signature";

fn unusable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(format!(
        "cannot use the key {}: {cause}; make one with \
         `openssl genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:2048 -out FILE`",
        path.display()
    ))
}

fn read_pem(path: &Path) -> Result<String, Error> {
    let bytes = std::fs::read(path).map_err(|error| unusable(path, error))?;
    // PEM is ASCII, so whatever else is there is a byte-order mark or the high half of UTF-16.
    Ok(bytes.into_iter().filter(|byte| (1..128).contains(byte)).map(char::from).collect())
}

pub(crate) struct Signer(RsaKeyPair);

impl Signer {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let pair = match PrivateKeyDer::from_pem_slice(read_pem(path)?.as_bytes()) {
            Ok(PrivateKeyDer::Pkcs8(key)) => RsaKeyPair::from_pkcs8(key.secret_pkcs8_der()),
            Ok(PrivateKeyDer::Pkcs1(key)) => RsaKeyPair::from_der(key.secret_pkcs1_der()),
            _ => return Err(unusable(path, "it is not an unencrypted RSA private key in PEM")),
        };
        pair.map(Self)
            .map_err(|error| unusable(path, format!("it is not RSA of 2048 to 4096 bits ({error})")))
    }

    pub fn sign(&self, body: &[u8]) -> Option<String> {
        let mut signature = vec![0; self.0.public().modulus_len()];
        self.0.sign(&RSA_PKCS1_SHA256, &ring::rand::SystemRandom::new(), body, &mut signature).ok()?;
        Some(BASE64_STANDARD.encode(signature))
    }
}

pub(crate) struct Verifier(UnparsedPublicKey<Vec<u8>>);

impl Verifier {
    /// From a public key, or from the private key that it belongs to.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let key = match SubjectPublicKeyInfoDer::from_pem_slice(read_pem(path)?.as_bytes()) {
            // For RSA of 2048 bits and up, the algorithm's name and the lengths take 24 bytes before the key.
            Ok(info) if info.len() > 270 => info[24..].to_vec(),
            Ok(_) => return Err(unusable(path, "it is not an RSA key of 2048 bits or more")),
            Err(_) => Signer::read(path)?.0.public().as_ref().to_vec(),
        };
        Ok(Self(UnparsedPublicKey::new(&RSA_PKCS1_2048_8192_SHA256, key)))
    }

    pub fn accepts(&self, body: &[u8], signature: &[u8]) -> bool {
        BASE64_STANDARD.decode(signature).is_ok_and(|signature| self.0.verify(body, &signature).is_ok())
    }
}
