const [HEADERS, PAGE] = [0x200, 0x1000];

/**
 * A `bcryptprimitives.dll`, which Wine 8 lacks and every Go program, such as esbuild, needs for its random numbers.
 * It holds no code: its one export is forwarded to a function that Wine has. The offsets are those of the PE format.
 */
export function randomDll(): Buffer {
  const file = Buffer.alloc(2 * HEADERS);
  const put = (start: number, fields: Record<number, number | string>): void => {
    for (const [offset, value] of Object.entries(fields)) {
      if (typeof value === "string") file.write(value, start + Number(offset));
      else file.writeUInt32LE(value, start + Number(offset));
    }
  };
  put(0, { 0: "MZ", 60: 64 });
  // A library for x64, with one section.
  put(64, { 0: "PE", 4: 0x1_8664, 20: 0x2022_00f0 });
  // Its base address, alignments, sizes and subsystem, and where its exports are.
  put(88, { 0: 0x20b, 24: 0x1000_0000, 32: PAGE, 36: HEADERS, 48: 6, 56: 2 * PAGE, 60: HEADERS, 68: 0x140_0003 });
  put(88, { 108: 16, 112: PAGE, 116: HEADERS });
  // The section, which is read-only data.
  put(328, { 0: ".edata", 8: HEADERS, 12: PAGE, 16: HEADERS, 20: HEADERS, 36: 0x4000_0040 });
  // The directory of exports, its three tables of one entry, and their texts.
  put(HEADERS, { 12: PAGE + 64, 16: 1, 20: 1, 24: 1, 28: PAGE + 40, 32: PAGE + 44, 36: PAGE + 48 });
  put(HEADERS, { 40: PAGE + 128, 44: PAGE + 96 });
  put(HEADERS, { 64: "bcryptprimitives.dll", 96: "ProcessPrng", 128: "advapi32.SystemFunction036" });
  return file;
}
