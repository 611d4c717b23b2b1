//! Kills, full disks, damage and hostile repositories.
