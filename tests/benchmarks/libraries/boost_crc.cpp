#include <array>
#include <boost/crc.hpp>

#include "trial.h"

TIMED STAGED unsigned crc16(const unsigned char* data, std::size_t size) {
  boost::crc_basic<16> crc(0x1021, 0xffff, 0, false, false);
  crc.process_bytes(data, size);
  return crc.checksum();
}

TIMED STAGED unsigned long crc32(const unsigned char* data, std::size_t size) {
  boost::crc_basic<32> crc(0x04c11db7, 0xffffffff, 0xffffffff, true, true);
  crc.process_bytes(data, size);
  return crc.checksum();
}

int main() {
  const auto messages = trial::inputs([] {
    std::vector<unsigned char> bytes(16 + trial::below(32));
    for (unsigned char& byte : bytes) byte = trial::below(256);
    return bytes;
  });
  trial::measure<unsigned>("crc16", messages, [](auto& in, unsigned& out) { out = crc16(in.data(), in.size()); });
  trial::measure<unsigned long>("crc32", messages, [](auto& in, auto& out) { out = crc32(in.data(), in.size()); });
}
