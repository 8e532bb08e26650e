/**
 * Between amble's axes and Unreal Engine's, which are left-handed with +X forward, +Y right and +Z up, in centimetres.
 * A yaw and a pitch are the same in both. Copy the numbers to and from FVector and FQuat as they are.
 *
 * The change of hands turns a triangle over, so swap two of its indices to keep the side that cross(b - a, c - a) is on.
 */

#ifndef AMBLE_UNREAL_H
#define AMBLE_UNREAL_H

#include "amble.h"

/** For what has no unit, such as a normal. */
static inline amble_vec3 amble_direction_to_unreal(amble_vec3 v) {
  amble_vec3 converted = {-v.z, v.x, v.y};
  return converted;
}

static inline amble_vec3 amble_direction_from_unreal(amble_vec3 v) {
  amble_vec3 converted = {v.y, v.z, -v.x};
  return converted;
}

/** For a point, a velocity or an acceleration. */
static inline amble_vec3 amble_vec3_to_unreal(amble_vec3 v) {
  amble_vec3 centimetres = {100 * v.x, 100 * v.y, 100 * v.z};
  return amble_direction_to_unreal(centimetres);
}

static inline amble_vec3 amble_vec3_from_unreal(amble_vec3 v) {
  amble_vec3 metres = {v.x / 100, v.y / 100, v.z / 100};
  return amble_direction_from_unreal(metres);
}

static inline amble_quat amble_quat_to_unreal(amble_quat q) {
  amble_quat converted = {q.z, -q.x, -q.y, q.w};
  return converted;
}

static inline amble_quat amble_quat_from_unreal(amble_quat q) {
  amble_quat converted = {-q.y, -q.z, q.x, q.w};
  return converted;
}

static inline amble_pose amble_pose_to_unreal(amble_pose pose) {
  amble_pose converted = {amble_vec3_to_unreal(pose.position), amble_quat_to_unreal(pose.rotation)};
  return converted;
}

static inline amble_pose amble_pose_from_unreal(amble_pose pose) {
  amble_pose converted = {amble_vec3_from_unreal(pose.position), amble_quat_from_unreal(pose.rotation)};
  return converted;
}

#endif
