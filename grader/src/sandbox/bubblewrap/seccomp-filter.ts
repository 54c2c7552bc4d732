/** System call numbers, from the kernel's `asm/unistd_64.h` (x64) and `asm-generic/unistd.h` (arm64). */
const REFUSED = {
  unshare: { x64: 272, arm64: 97 },
  setns: { x64: 308, arm64: 268 },
  // Its flags are out of a filter's sight. The C library falls back to `clone`.
  clone3: { x64: 435, arm64: 435 },
  // These four hold memory that no process shows as its own.
  memfd_create: { x64: 319, arm64: 279 },
  shmget: { x64: 29, arm64: 194 },
  msgget: { x64: 68, arm64: 186 },
  semget: { x64: 64, arm64: 190 },
  // No game needs the rest, and each opens a large part of the kernel.
  ptrace: { x64: 101, arm64: 117 },
  add_key: { x64: 248, arm64: 217 },
  request_key: { x64: 249, arm64: 218 },
  keyctl: { x64: 250, arm64: 219 },
  bpf: { x64: 321, arm64: 280 },
  perf_event_open: { x64: 298, arm64: 241 },
  userfaultfd: { x64: 323, arm64: 282 },
  io_uring_setup: { x64: 425, arm64: 425 },
};
const CLONE = { x64: 56, arm64: 220 };
const AUDIT_ARCH = { x64: 0xc000003e, arm64: 0xc00000b7 };
const CLONE_NEWUSER = 0x10000000;
const X32_CALLS = 0x40000000;

const OFFSET = { call: 0, architecture: 4, firstArgument: 16 };
const LOAD = 0x20;
const IF_EQUAL = 0x15;
const IF_AT_LEAST = 0x35;
const IF_ANY_BIT = 0x45;
const RETURN = 0x06;
const ALLOW = 0x7fff0000;
const ENOSYS = 0x00050000 | 38;

type Instruction = [code: number, skipIfTrue: number, skipIfFalse: number, operand: number];

export type Architecture = keyof typeof CLONE;

export function isSupported(architecture: string): architecture is Architecture {
  return Object.hasOwn(CLONE, architecture);
}

/** A classic BPF program that answers "no such call" to the calls above and to a new user namespace. */
export function seccompFilter(architecture: Architecture): Buffer {
  const refuse: Instruction = [RETURN, 0, 0, ENOSYS];
  const refuseIf = (test: number, operand: number): Instruction[] => [[test, 0, 1, operand], refuse];
  const program: Instruction[] = [
    [LOAD, 0, 0, OFFSET.architecture],
    [IF_EQUAL, 1, 0, AUDIT_ARCH[architecture]],
    refuse,
    [LOAD, 0, 0, OFFSET.call],
    ...refuseIf(IF_AT_LEAST, X32_CALLS),
    ...Object.values(REFUSED).flatMap((call) => refuseIf(IF_EQUAL, call[architecture])),
    [IF_EQUAL, 0, 3, CLONE[architecture]],
    [LOAD, 0, 0, OFFSET.firstArgument],
    ...refuseIf(IF_ANY_BIT, CLONE_NEWUSER),
    [RETURN, 0, 0, ALLOW],
  ];
  const bytes = Buffer.alloc(program.length * 8);
  program.forEach(([code, skipIfTrue, skipIfFalse, operand], index) => {
    bytes.writeUInt16LE(code, index * 8);
    bytes.writeUInt8(skipIfTrue, index * 8 + 2);
    bytes.writeUInt8(skipIfFalse, index * 8 + 3);
    bytes.writeUInt32LE(operand, index * 8 + 4);
  });
  return bytes;
}
