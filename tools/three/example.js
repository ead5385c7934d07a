// Shows ?model=NAME.glb with NAME.shadow.glb.
// ?animation=NAME chooses one, ?time=SECONDS stops it, and ?mask shows only what is lit.

import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { ShadowVolumes } from './shadow-volumes.js';

const query = new URLSearchParams(location.search);
const name = query.get('model') ?? 'demo.glb';
const loader = new GLTFLoader().setPath('models/').setMeshoptDecoder(MeshoptDecoder);
loader.setDRACOLoader(new DRACOLoader().setDecoderPath('node_modules/three/examples/jsm/libs/draco/'));
const [model, shadow, extrudeGlsl] = await Promise.all([
  loader.loadAsync(name),
  loader.loadAsync(name.replace(/\.\w+$/, '.shadow.glb')),
  fetch('extrude.glsl').then((response) => response.text()),
]).catch((error) => {
  document.body.textContent = `Cannot load ${name} and its shadow file. Did you run volgen build? (${error})`;
  throw error;
});

const renderer = new THREE.WebGLRenderer({ stencil: true, antialias: !query.has('mask') });
document.body.append(renderer.domElement);
const scene = new THREE.Scene().add(model.scene);
const shadows = new ShadowVolumes(extrudeGlsl);
const bounds = new THREE.Box3().setFromObject(model.scene, true);
const { center, radius } = bounds.getBoundingSphere(new THREE.Sphere());
const [camera, light] = [findCamera(), findLight()];
if (query.has('mask')) paintMask();
else dressSet();
model.scene.add(ShadowVolumes.prepare(shadow.scene));

// The shadow file has the model's nodes and animations, so the same player drives both.
const mixers = [model, shadow].map(({ scene, animations }) => {
  const mixer = new THREE.AnimationMixer(scene);
  const clip = animations.find(({ name }) => name === query.get('animation')) ?? animations[0];
  if (clip) mixer.clipAction(clip).play();
  return mixer;
});

addEventListener('resize', resize);
resize();
renderer.setAnimationLoop((milliseconds) => {
  for (const mixer of mixers) mixer.setTime(Number(query.get('time') ?? milliseconds / 1000));
  shadows.render(renderer, scene, camera, light);
  document.body.dataset.drawn = 'true';
});

function resize() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}

/** @returns {THREE.PerspectiveCamera} */
function findCamera() {
  const own = model.cameras.find((camera) => camera instanceof THREE.PerspectiveCamera);
  if (own instanceof THREE.PerspectiveCamera) {
    scene.attach(own);
    return own;
  }
  const framing = new THREE.PerspectiveCamera(40, 1, radius / 20);
  framing.position.set(1.4, 1.4, 2.4).multiplyScalar(radius).add(center);
  return framing;
}

/** @returns {THREE.DirectionalLight | THREE.PointLight | THREE.SpotLight} */
function findLight() {
  const own = model.scene.getObjectByProperty('isLight', true);
  if (own instanceof THREE.DirectionalLight || own instanceof THREE.PointLight || own instanceof THREE.SpotLight) {
    return Object.assign(own, { intensity: 2.2, decay: 0 });
  }
  const sun = new THREE.DirectionalLight(0xfff6e6, 2.2);
  sun.position.set(-5, 7, 2);
  scene.add(sun);
  return sun;
}

function dressSet() {
  const ground = new THREE.Mesh(new THREE.CircleGeometry(4 * radius, 64), new THREE.MeshStandardMaterial({ color: 0xd8d4cc }));
  ground.rotateX(-Math.PI / 2).position.copy(center).setY(bounds.min.y - radius / 1000);
  scene.add(ground, new THREE.HemisphereLight(0xcfe0ff, 0x998877, 1.1));
  scene.background = new THREE.Color(0xced4dd);
  const controls = new OrbitControls(camera, renderer.domElement);
  controls.target.copy(center);
  controls.update();
}

// As `volgen-view --mask` does: grey for background, and white wherever any light arrives.
function paintMask() {
  const material = new THREE.MeshLambertMaterial({ flatShading: true, side: THREE.DoubleSide });
  scene.traverse((object) => object instanceof THREE.Mesh && (object.material = material));
  scene.background = new THREE.Color(0x808080);
  light.intensity = 1e4;
}
