// A local struct under #pragma pack keeps its packed layout.
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <stagecraft/stage.h>

STAGED std::uint32_t payload_length(const unsigned char* bytes) {
#pragma pack(push, 1)
  struct Header {
    std::uint8_t kind;
    std::uint32_t length;
  };
#pragma pack(pop)
  Header header;
  std::memcpy(&header, bytes, sizeof header);
  return header.kind == 1 ? header.length : 0;
}

int main() {
  const unsigned char packet[] = {1, 0x10, 0x20, 0x30, 0x40, 0xAA, 0xBB, 0xCC};
  std::printf("%x\n", payload_length(packet));
}
