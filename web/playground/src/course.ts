import type { CharacterValues, WorldSettings } from "amble";

export type Point = [x: number, y: number, z: number];
export type Box = [min: Point, max: Point];

/** What the server says about its course, apart from the triangles, which come with the room. */
export interface Course {
  settings: Required<WorldSettings> & { gravity: Point };
  /** The blob, for a level of the visitor's own. */
  roamer: CharacterValues;
  /** Of the look at a station. */
  pitch: number;
  stations: Station[];
  signs: { text: string; position: Point; minor: boolean }[];
  pads: { center: Point; radius: number }[];
  /** Conveyors, which run along Z. */
  belts: { box: Box; speed: number }[];
  pools: Box[];
  /** Drawn, but not solid. */
  trim: Box[];
  dials: Dial[];
}

export interface Station {
  name: string;
  hint: string;
  position: Point;
  /** The key of the dial that the hint is about, or "". */
  dial: string;
  area: Box;
}

/** A number that the visitor may tune, within a range. */
export interface Dial {
  key: string;
  label: string;
  unit: string;
  min: number;
  max: number;
  step: number;
}

export async function fetchCourse(): Promise<Course> {
  const response = await fetch("course.json");
  if (!response.ok) throw new Error(`the server answered ${response.status} for the course`);
  return response.json();
}
