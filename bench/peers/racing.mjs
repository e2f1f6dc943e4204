// The racing scene of ../kits.c, drawn by three.js as its manual teaches:
// racing.html?quality=low|high. Each animation frame runs one tick.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { GTAOPass } from "three/addons/postprocessing/GTAOPass.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { UnrealBloomPass } from "three/addons/postprocessing/UnrealBloomPass.js";

/** The copies of the layout and the models that Jounce's page is built from. */
const ASSETS = "../../build/web/bench/kit-assets";
const SWAY = 0.25;
const SMOKE = { count: 30, lifetime: 0.5, velocity: new THREE.Vector3(0, 0.3, -2.5) };
/** Half the width of a shadow map that just covers what the camera sees, in metres. */
const SHADOW_REACH = 20;

const isHigh = new URLSearchParams(location.search).get("quality") === "high";
const stage = new THREE.Scene();
const rig = new THREE.Group();
const camera = new THREE.PerspectiveCamera(50, 1, 0.1, 60);
const loader = new GLTFLoader();
/** @type {Map<string, THREE.Object3D>} */
const models = new Map();
/** @type {THREE.Points[]} */
const plumes = [];

/** @param {string} name */
async function makeModel(name) {
  let model = models.get(name);
  if (!model) {
    model = (await loader.loadAsync(`${ASSETS}/racing/models/${name}.glb`)).scene;
    model.traverse((part) => Object.assign(part, { castShadow: true, receiveShadow: true }));
    models.set(name, model);
  }
  return model.clone();
}

/** Shines along its -Z, through the middle of the picture. */
function makeSun() {
  const light = new THREE.DirectionalLight(0xffffff, 2.5);
  light.position.set(0, 0, 30);
  light.castShadow = true;
  light.shadow.mapSize.setScalar(isHigh ? 2048 : 1024);
  light.shadow.normalBias = 0.05;
  Object.assign(light.shadow.camera, { left: -SHADOW_REACH, right: SHADOW_REACH, bottom: -SHADOW_REACH, top: SHADOW_REACH, far: 60 });
  return new THREE.Group().add(light, light.target);
}

/** @param {number} size */
async function makeSmoke(size) {
  const map = await new THREE.TextureLoader().loadAsync(`${ASSETS}/racing/sprites/smoke.png`);
  // A point's size is measured as if the field of view were 90 degrees.
  const pointSize = size / Math.tan(THREE.MathUtils.degToRad(camera.fov / 2));
  const look = { map, size: pointSize, color: 0x5e5f6b, opacity: 0.6, transparent: true, depthWrite: false };
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute("position", new THREE.Float32BufferAttribute(3 * SMOKE.count, 3));
  const plume = new THREE.Points(geometry, new THREE.PointsMaterial(look));
  plumes.push(plume);
  return plume;
}

/**
 * Makes what one line of the layout names.
 * @param {string} what
 * @param {number[]} numbers
 */
async function make(what, [x = 0, y = 0, z = 0, yaw = 0, size = 1, pitch = 0, roll = 0, stretch = 1]) {
  /** @type {THREE.Object3D} */
  let object;
  if (what === "camera") {
    object = Object.assign(camera, { fov: size });
  } else if (what === "sun") {
    object = makeSun();
  } else if (what === "smoke") {
    object = await makeSmoke(size);
  } else {
    object = await makeModel(what);
    object.scale.set(size, size, size * stretch);
  }
  const { degToRad } = THREE.MathUtils;
  object.position.set(x, y, z);
  object.rotation.set(degToRad(pitch), degToRad(yaw), degToRad(roll), "YXZ");
  return object;
}

async function buildLayout() {
  const layout = await (await fetch(`${ASSETS}/racing.txt`)).text();
  /** @type {THREE.Object3D} */
  let parent = stage;
  for (const line of layout.split("\n")) {
    const [what, ...numbers] = line.replace(/#.*/, "").trim().split(/\s+/);
    if (what === "rig") parent = rig;
    else if (what && what !== "sky") parent.add(await make(what, numbers.map(Number)));
  }
  stage.add(rig, new THREE.HemisphereLight(0xcfe6f7, 0x7fb0e0, 1.5));
  stage.background = new THREE.Color(0xcfe6f7);
}

/** @param {number} seconds */
function update(seconds) {
  rig.position.z = SWAY * Math.sin(2 * Math.PI * seconds);
  const place = new THREE.Vector3();
  for (const { geometry } of plumes) {
    for (let puff = 0; puff < SMOKE.count; puff++) {
      const age = (seconds + (SMOKE.lifetime * puff) / SMOKE.count) % SMOKE.lifetime;
      place.copy(SMOKE.velocity).multiplyScalar(age);
      geometry.attributes.position.setXYZ(puff, place.x, place.y, place.z);
    }
    geometry.attributes.position.needsUpdate = true;
  }
}

/** @param {THREE.WebGLRenderer} renderer */
function makeComposer(renderer) {
  const target = new THREE.WebGLRenderTarget(innerWidth, innerHeight, { type: THREE.HalfFloatType, samples: 4 });
  const composer = new EffectComposer(renderer, target);
  composer.addPass(new RenderPass(stage, camera));
  composer.addPass(new GTAOPass(stage, camera, innerWidth, innerHeight));
  composer.addPass(new UnrealBloomPass(new THREE.Vector2(innerWidth, innerHeight), 0.2, 0.4, 1));
  composer.addPass(new OutputPass());
  return composer;
}

await buildLayout();
const renderer = new THREE.WebGLRenderer();
renderer.toneMapping = THREE.NeutralToneMapping;
renderer.shadowMap.enabled = true;
// Otherwise the occlusion pass would draw the shadow map a second time.
renderer.shadowMap.autoUpdate = false;
document.body.append(renderer.domElement);
const composer = isHigh ? makeComposer(renderer) : null;

function fitWindow() {
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
  renderer.setSize(innerWidth, innerHeight);
  composer?.setSize(innerWidth, innerHeight);
}
addEventListener("resize", fitWindow);
fitWindow();

let ticks = 0;
function frame() {
  update(++ticks / 60);
  renderer.shadowMap.needsUpdate = true;
  if (composer) composer.render();
  else renderer.render(stage, camera);
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
