// Models as Jounce poses them, against three.js's loader and against gltfpack's output.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { AnimationMixer, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { build, repository, temporaryFile } from "./harness.mjs";

const example = (name) => path.join(repository, "examples/assets/models", name);

function run(program, ...words) {
  const result = spawnSync(program, words.map(String), { encoding: "utf8", maxBuffer: 1 << 26 });
  assert.ifError(result.error);
  return result;
}

function corners(...words) {
  const { status, stdout, stderr } = run(path.join(build, "native/tests/models/corners"), ...words);
  assert.equal(status, 0, stderr);
  return stdout.trim().split("\n").map((line) => JSON.parse(line));
}

/** A copy of a GLB, whose JSON `edit` has changed. */
function editGlb(t, source, edit) {
  const bytes = readFileSync(source);
  const jsonEnd = 20 + bytes.readUInt32LE(12);
  const json = JSON.parse(bytes.subarray(20, jsonEnd));
  edit(json);
  const text = JSON.stringify(json);
  const padded = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const edited = Buffer.concat([bytes.subarray(0, 20), padded, bytes.subarray(jsonEnd)]);
  edited.writeUInt32LE(edited.length, 8);
  edited.writeUInt32LE(padded.length, 12);
  const file = temporaryFile(t, "edited.glb");
  writeFileSync(file, edited);
  return file;
}

test("a rig with a turned, tiny root and an unevenly scaled bone skins as in three.js", async (t) => {
  const file = editGlb(t, example("robot.glb"), (json) => {
    const [hips, body] = json.scenes[0].nodes;
    json.nodes[hips].scale = [100, 100, 100];
    json.nodes.find((node) => node.name === "arm.R").scale = [1.5, 2, 0.5];
    json.nodes.push({ children: [hips, body], rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2], scale: [0.01, 0.01, 0.01] });
    json.scenes[0].nodes = [json.nodes.length - 1];
    json.animations = json.animations.filter((clip) => clip.name === "Walk");
  });
  const { scene, animations } = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(file)).buffer, "");
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(animations[0]).play();

  for (const time of [0, 0.07, 0.2, 0.33, 0.49]) {
    mixer.setTime(time);
    scene.updateMatrixWorld(true);
    const expected = [];
    scene.traverse((mesh) => {
      for (const index of mesh.geometry?.index.array ?? []) {
        expected.push(mesh.getVertexPosition(index, new Vector3()).applyMatrix4(mesh.matrixWorld));
      }
    });
    const actual = corners(file, time);
    assert.equal(actual.length, expected.length);
    const worst = Math.max(...actual.map((corner, i) => expected[i].distanceTo(new Vector3(...corner))));
    assert.ok(worst < 1e-3, `at ${time} s a vertex is ${worst} m out`);
    assert.ok(Math.max(...actual.map(([, , z]) => z)) > 1, "the figure has been turned onto Z");
  }
});

test("a textured model keeps its size and its UVs through gltfpack", (t) => {
  const packed = temporaryFile(t, "packed.gltf");
  const source = editGlb(t, example("arch.glb"), (json) => {
    json.extensionsUsed = ["KHR_texture_transform"];
    const KHR_texture_transform = { offset: [0.25, 0.5], scale: [3, 2] };
    json.materials[0].pbrMetallicRoughness.baseColorTexture.extensions = { KHR_texture_transform };
  });
  copyFileSync(example("bricks.png"), path.join(path.dirname(source), "bricks.png"));
  assert.equal(run("gltfpack", "-i", source, "-o", packed).status, 0);
  assert.deepEqual(JSON.parse(readFileSync(packed)).extensionsRequired, ["KHR_mesh_quantization"]);

  const [before, after] = [corners(source), corners(packed)];
  const [size, texel] = [4.8, 1 / 128];
  const tolerances = [1e-3 * size, 1e-3 * size, 1e-3 * size, texel, texel];
  const matches = (a, b) => a.every((part, i) => Math.abs(part - b[i]) <= tolerances[i]);
  assert.equal(after.length, before.length);
  for (const corner of before) assert.ok(after.some((other) => matches(corner, other)), `${corner}`);

  assert.equal(run("gltfpack", "-i", source, "-o", packed, "-cc").status, 0);
  const inspect = (model) => JSON.parse(run(path.join(build, "bin/jounce"), "inspect", "--json", model).stdout);
  const [original, compressed] = [inspect(source), inspect(packed)];
  assert.ok(compressed.requires.includes("EXT_meshopt_compression"));
  assert.equal(compressed.triangles, original.triangles);
  assert.ok(matches(compressed.bounds.min, original.bounds.min) && matches(compressed.bounds.max, original.bounds.max));
});
