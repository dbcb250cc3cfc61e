"""The peripherals inside the nRF51822 (V1) and the nRF52833 (V2), one to a file."""
