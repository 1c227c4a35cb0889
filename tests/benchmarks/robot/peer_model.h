// The model that both peers use.
#pragma once

#include <fstream>
#include <pinocchio/parsers/urdf.hpp>
#include <regex>
#include <sstream>

/// Pinocchio takes the position of a continuous joint as a cosine and a sine, which the caller computes.
inline pinocchio::Model model_with_continuous_joints(const char* urdf, bool floats) {
  std::ostringstream text;
  text << std::ifstream(urdf).rdbuf();
  const std::string xml = std::regex_replace(text.str(), std::regex("type=\"revolute\""), "type=\"continuous\"");
  pinocchio::Model model;
  if (floats) return pinocchio::urdf::buildModelFromXML(xml, pinocchio::JointModelFreeFlyer(), model);
  return pinocchio::urdf::buildModelFromXML(xml, model);
}

/// From the example's layout, which has one number for a hinge, to that of the model.
template <class Number>
void spread_position(const pinocchio::Model& model, const Number* position, const Number* sines, const Number* cosines,
                     Number* spread) {
  for (int joint = 1; joint < model.njoints; ++joint) {
    const int count = model.nqs[joint];
    if (count == 7) {
      spread = std::copy_n(position, count, spread);
      position += count;
      continue;
    }
    *spread++ = count == 2 ? *cosines : *position;
    if (count == 2) *spread++ = *sines;
    ++position, ++sines, ++cosines;
  }
}
