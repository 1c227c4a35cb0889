// The first stage. Running it generates the second.
#include "convolution.cpp"

#include <stagecraft/first_stage.h>

namespace staged {

void sharpen_at(stage::code<const unsigned char*> image, stage::code<unsigned char*> out, stage::code<int> x,
                stage::code<int> y);
void sharpen_at_2(stage::code<const unsigned char*> image, stage::code<unsigned char*> out, stage::code<int> x, int y);
void sharpen_at_3(stage::code<const unsigned char*> image, stage::code<unsigned char*> out, int x, stage::code<int> y);
stage::code<int> pixel(stage::code<const unsigned char*> image, stage::code<int> x, stage::code<int> y);
stage::code<int> pixel_2(stage::code<const unsigned char*> image, stage::code<int> x, int y);
stage::code<int> pixel_3(stage::code<const unsigned char*> image, int x, stage::code<int> y);

void sharpen_interior(stage::code<const unsigned char*> image, stage::code<unsigned char*> out) {
  for (stage::code<int> y = stage::named("y", 1); stage::branch(y < ::height - 1); ++y) {
    for (stage::code<int> x = stage::named("x", 1); stage::branch(x < ::width - 1); ++x) {
      staged::sharpen_at(image, out, x, y);
    }
  }
}

void sharpen_border(stage::code<const unsigned char*> image, stage::code<unsigned char*> out) {
  for (stage::code<int> x = stage::named("x", 0); stage::branch(x < ::width); ++x) {
    staged::sharpen_at_2(image, out, x, 0);
    staged::sharpen_at_2(image, out, x, ::height - 1);
  }
  for (stage::code<int> y = stage::named("y", 1); stage::branch(y < ::height - 1); ++y) {
    staged::sharpen_at_3(image, out, 0, y);
    staged::sharpen_at_3(image, out, ::width - 1, y);
  }
}

void sharpen_at(stage::code<const unsigned char*> image, stage::code<unsigned char*> out, stage::code<int> x,
                stage::code<int> y) {
  stage::name(image, "image");
  stage::name(out, "out");
  stage::name(x, "x");
  stage::name(y, "y");
  stage::code<int> sum = stage::named("sum", 0);
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      if (::kernel[dy + 1][dx + 1] != 0) {
        sum += ::kernel[dy + 1][dx + 1] * staged::pixel(image, x + dx, y + dy);
      }
    }
  }
  stage::at(out, y * ::width + x) = stage::cast<unsigned char>(stage::clamp(sum, 0, 255));
}

void sharpen_at_2(stage::code<const unsigned char*> image, stage::code<unsigned char*> out, stage::code<int> x, int y) {
  stage::name(image, "image");
  stage::name(out, "out");
  stage::name(x, "x");
  stage::code<int> sum = stage::named("sum", 0);
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      if (::kernel[dy + 1][dx + 1] != 0) {
        sum += ::kernel[dy + 1][dx + 1] * staged::pixel_2(image, x + dx, y + dy);
      }
    }
  }
  stage::at(out, y * ::width + x) = stage::cast<unsigned char>(stage::clamp(sum, 0, 255));
}

void sharpen_at_3(stage::code<const unsigned char*> image, stage::code<unsigned char*> out, int x, stage::code<int> y) {
  stage::name(image, "image");
  stage::name(out, "out");
  stage::name(y, "y");
  stage::code<int> sum = stage::named("sum", 0);
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      if (::kernel[dy + 1][dx + 1] != 0) {
        sum += ::kernel[dy + 1][dx + 1] * staged::pixel_3(image, x + dx, y + dy);
      }
    }
  }
  stage::at(out, y * ::width + x) = stage::cast<unsigned char>(stage::clamp(sum, 0, 255));
}

stage::code<int> pixel(stage::code<const unsigned char*> image, stage::code<int> x, stage::code<int> y) {
  stage::name(image, "image");
  stage::name(x, "x");
  stage::name(y, "y");
  if (stage::branch(x < 0) || ({ (stage::branch(x >= ::width)); }) || ({ (stage::branch(y < 0)); }) ||
      ({ (stage::branch(y >= ::height)); })) {
    return 0;
  }
  return stage::at(image, y * ::width + x);
}

stage::code<int> pixel_2(stage::code<const unsigned char*> image, stage::code<int> x, int y) {
  stage::name(image, "image");
  stage::name(x, "x");
  if (stage::branch(x < 0) || ({ (stage::branch(x >= ::width)); }) || y < 0 || y >= ::height) {
    return 0;
  }
  return stage::at(image, y * ::width + x);
}

stage::code<int> pixel_3(stage::code<const unsigned char*> image, int x, stage::code<int> y) {
  stage::name(image, "image");
  stage::name(y, "y");
  if (x < 0 || x >= ::width || ({ (stage::branch(y < 0)); }) || ({ (stage::branch(y >= ::height)); })) {
    return 0;
  }
  return stage::at(image, y * ::width + x);
}

}  // namespace staged

void stage::engine::request_entries() {
  stage::entry<&staged::sharpen_interior>();
  stage::entry<&staged::sharpen_border>();
}
