const OWN_COMPUTER = /^$|^(.+\.)?localhost$|^127(\.\d+){3}$|^0\.0\.0\.0$|^\[::1\]$/;

/** Whether an address can be opened only on this computer. A file's address has no host. */
export const isOnOwnComputer = ({ hostname }: URL) => OWN_COMPUTER.test(hostname);
