// An image convolution. Every read goes through `pixel`, which checks the borders. In the second stage the loop over
// the interior has no check left, since the ranges of `x` and `y` decide them all. Try --explain.
// expect sharpen_interior: loops=2 branches<=2
#include <stagecraft/stage.h>
#include <algorithm>
#include <cstdio>
using stage::dyn;
using stage::static_;

constexpr int width = 64;
constexpr int height = 48;
constexpr int kernel[3][3] = {{0, -1, 0}, {-1, 5, -1}, {0, -1, 0}};

int pixel(const unsigned char* image, int x, int y) {
  if (x < 0 || x >= width || y < 0 || y >= height) return 0;
  return image[y * width + x];
}

void sharpen_at(const unsigned char* image, unsigned char* out, int x, int y) {
  int sum = 0;
  for (static_<int> dy = -1; dy <= 1; ++dy)
    for (static_<int> dx = -1; dx <= 1; ++dx)
      if (kernel[dy + 1][dx + 1] != 0) sum += kernel[dy + 1][dx + 1] * pixel(image, x + dx, y + dy);
  out[y * width + x] = static_cast<unsigned char>(std::clamp(sum, 0, 255));
}

STAGED void sharpen_interior(const unsigned char* image, unsigned char* out) {
  for (int y = 1; y < 47; ++y) {
    for (int x = 1; x < 63; ++x) {
      int sum = -image[(y - 1) * 64 + x] - image[y * 64 + (x - 1)] + 5 * image[y * 64 + x];
      sum = sum - image[y * 64 + (x + 1)] - image[(y + 1) * 64 + x];
      const int choice = sum < 0 ? 0 : sum;
      out[y * 64 + x] = static_cast<unsigned char>(choice > 255 ? 255 : choice);
    }
  }
}

// Here only the checks that can fail are left.
STAGED void sharpen_border(const unsigned char* image, unsigned char* out) {
  for (int x = 0; x < 64; ++x) {
    const int x_2 = x - 1;
    const int x_3 = x + 1;
    const int sum = -(x_2 < 0 ? 0 : static_cast<int>(image[x_2])) + 5 * image[x] -
                    (x_3 >= 64 ? 0 : static_cast<int>(image[x_3])) - image[64 + x];
    const int choice = sum < 0 ? 0 : sum;
    out[x] = static_cast<unsigned char>(choice > 255 ? 255 : choice);
    const int x_4 = x - 1;
    int sum_2 = -image[2944 + x] - (x_4 < 0 ? 0 : static_cast<int>(image[3008 + x_4])) + 5 * image[3008 + x];
    const int x_5 = x + 1;
    sum_2 -= x_5 >= 64 ? 0 : static_cast<int>(image[3008 + x_5]);
    const int choice_2 = sum_2 < 0 ? 0 : sum_2;
    out[3008 + x] = static_cast<unsigned char>(choice_2 > 255 ? 255 : choice_2);
  }
  for (int y = 1; y < 47; ++y) {
    const int sum = -image[(y - 1) * 64] + 5 * image[y * 64] - image[y * 64 + 1] - image[(y + 1) * 64];
    const int choice = sum < 0 ? 0 : sum;
    out[y * 64] = static_cast<unsigned char>(choice > 255 ? 255 : choice);
    int sum_2 = -image[(y - 1) * 64 + 63] - image[y * 64 + 62] + 5 * image[y * 64 + 63];
    sum_2 -= image[(y + 1) * 64 + 63];
    const int choice_2 = sum_2 < 0 ? 0 : sum_2;
    out[y * 64 + 63] = static_cast<unsigned char>(choice_2 > 255 ? 255 : choice_2);
  }
}

int main() {
  unsigned char image[height * width];
  unsigned char out[height * width];
  for (int i = 0; i < height * width; ++i) image[i] = static_cast<unsigned char>(i % width * (i / width) / 12);
  sharpen_interior(image, out);
  sharpen_border(image, out);
  unsigned hash = 0;
  for (const unsigned char value : out) hash = hash * 31 + value;
  std::printf("corner %d, centre %d, hash %u\n", out[height * width - 1], out[height / 2 * width + width / 2], hash);
}
