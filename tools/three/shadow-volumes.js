// Z-fail stencil shadows for three.js, from a volgen shadow file in the `quads` layout.

import * as THREE from 'three';

/** Shadow meshes are on this layer alone, which keeps them out of other passes. Clones inherit it. */
const LAYER = 31;

const VERTEX_SHADER = /* glsl */ `
#include <skinning_pars_vertex>
#include <morphtarget_pars_vertex>
uniform vec4 light;
uniform float bias;
attribute vec3 corner0, corner1, corner2;
attribute vec4 joints0, joints1, joints2, weights0, weights1, weights2;

vec3 posed(int corner, vec3 point, vec4 joints, vec4 weights) {
  #ifdef USE_MORPHTARGETS
    for (int i = 0; i < MORPHTARGETS_COUNT; i++) {
      point += morphTargetInfluences[i] * getMorph(gl_VertexID / 3 * 3 + corner, i, 0).xyz;
    }
  #endif
  #ifdef USE_SKINNING
    mat4 skin = mat4(0.0);
    for (int i = 0; i < 4; i++) skin += weights[i] * getBoneMatrix(joints[i]);
    point = (bindMatrixInverse * skin * bindMatrix * vec4(point, 1.0)).xyz;
  #endif
  return point;
}

void main() {
  #if defined(USE_SKINNING) || defined(USE_MORPHTARGETS)
    mat3 face = mat3(posed(0, corner0, joints0, weights0), posed(1, corner1, joints1, weights1), posed(2, corner2, joints2, weights2));
    vec3 point = face[gl_VertexID % 3];
    vec3 plane = volgen_posed_normal(face[0], face[1], face[2]);
  #else
    vec3 point = position;
    vec3 plane = normal;
  #endif
  mat4 model = modelMatrix;
  #ifdef USE_INSTANCING
    model *= instanceMatrix;
    // three.js swaps the front face of a mirrored node, but not that of a mirrored instance.
    if (determinant(mat3(instanceMatrix)) < 0.0) plane = -plane;
  #endif
  point = (model * vec4(point, 1.0)).xyz;
  vec4 extruded = volgen_extrude(point, volgen_rigid_normal(mat3(model), plane), light, bias * distance(point, cameraPosition));
  gl_Position = projectionMatrix * viewMatrix * extruded;
}`;

export class ShadowVolumes {
  /** How far lit faces' caps move along the light, as a share of their distance from the camera. */
  bias = 5e-4;
  /** A second parent of the scene, with no background or lights of its own to change. */
  #volumes = new THREE.Scene();
  #uniforms = { light: { value: new THREE.Vector4() }, bias: { value: 0 } };
  #materials;

  /** @param {string} extrudeGlsl The text of `shaders/extrude.glsl`. */
  constructor(extrudeGlsl) {
    this.#volumes.matrixWorldAutoUpdate = false;
    // three.js has one stencil operation for each material, so this takes two draws.
    const vertexShader = extrudeGlsl + VERTEX_SHADER;
    const shared = { vertexShader, uniforms: this.#uniforms, colorWrite: false, depthWrite: false, stencilWrite: true };
    const offset = { polygonOffset: true, polygonOffsetUnits: 4 };
    this.#materials = [
      new THREE.ShaderMaterial({ ...shared, ...offset, side: THREE.BackSide, stencilZFail: THREE.IncrementWrapStencilOp }),
      new THREE.ShaderMaterial({ ...shared, ...offset, side: THREE.FrontSide, stencilZFail: THREE.DecrementWrapStencilOp }),
    ];
  }

  /**
   * Makes a loaded shadow file cast wherever it, or a clone of it, is in the scene. Add it to its model, to follow that.
   *
   * @template {THREE.Object3D} Root
   * @param {Root} root The scene of the shadow file.
   */
  static prepare(root) {
    root.traverse((object) => {
      // The file has its model's lights and cameras too.
      if (!(object instanceof THREE.Mesh)) return object.layers.disableAll();
      if (!object.geometry.hasAttribute('normal')) throw new Error('This shadow file is not in the quads layout.');
      object.layers.set(LAYER);
      object.frustumCulled = false;
      if (object instanceof THREE.SkinnedMesh || object.morphTargetInfluences) addCorners(object.geometry);
    });
    return root;
  }

  /**
   * Draws a scene in place of `renderer.render`: without the light, then again with it where the count is zero.
   * This takes over the stencil settings of the scene's materials, and moves the camera's far plane to infinity.
   * Transparent materials are drawn once, and receive no shadow.
   *
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Scene} scene
   * @param {THREE.PerspectiveCamera} camera
   * @param {THREE.DirectionalLight | THREE.PointLight | THREE.SpotLight} light
   */
  render(renderer, scene, camera, light) {
    requireSupport(renderer, camera);
    const [{ intensity }, { background }, { autoClear }, { mask }] = [light, scene, renderer, camera.layers];
    const transparent = setUpMaterials(scene);
    reachInfinity(camera);
    for (const material of transparent) material.visible = false;
    light.intensity = 0;
    renderer.clear();
    renderer.render(scene, camera);

    this.#aim(light);
    renderer.autoClear = false;
    camera.layers.set(LAYER);
    this.#volumes.children = [scene];
    for (const material of this.#materials) {
      this.#volumes.overrideMaterial = material;
      renderer.render(this.#volumes, camera);
    }
    camera.layers.mask = mask;

    for (const material of transparent) material.visible = true;
    light.intensity = intensity;
    scene.background = null;
    renderer.render(scene, camera);
    scene.background = background;
    renderer.autoClear = autoClear;
  }

  /** @param {THREE.DirectionalLight | THREE.PointLight | THREE.SpotLight} light */
  #aim(light) {
    const position = light.getWorldPosition(new THREE.Vector3());
    const isSun = light instanceof THREE.DirectionalLight;
    if (isSun) position.sub(light.target.getWorldPosition(new THREE.Vector3())).normalize();
    this.#uniforms.light.value.set(position.x, position.y, position.z, isSun ? 0 : 1);
    this.#uniforms.bias.value = this.bias;
  }
}

/**
 * Gives each vertex the three corners of its face, from which the shader finds the exact posed plane.
 *
 * @param {THREE.BufferGeometry} geometry
 */
function addCorners(geometry) {
  if (geometry.index?.array.subarray(0, geometry.getAttribute('position').count).some((vertex, place) => vertex !== place)) {
    throw new Error('An optimiser has reordered this deforming shadow mesh. Load the file as volgen wrote it.');
  }
  for (const [from, to] of [['position', 'corner'], ['skinIndex', 'joints'], ['skinWeight', 'weights']]) {
    const source = geometry.getAttribute(from);
    for (let corner = 0; source && corner < 3; corner++) {
      const { count, itemSize } = source;
      const values = Float32Array.from({ length: count * itemSize }, (_, index) => {
        const vertex = Math.floor(index / itemSize);
        return source.getComponent(vertex - (vertex % 3) + corner, index % itemSize);
      });
      geometry.setAttribute(to + corner, new THREE.BufferAttribute(values, itemSize));
    }
  }
}

/**
 * Volumes end at infinity, which must fall just inside the far plane.
 *
 * @param {THREE.PerspectiveCamera} camera
 */
function reachInfinity(camera) {
  const margin = 2 ** -21;
  camera.projectionMatrix.elements[10] = margin - 1;
  camera.projectionMatrix.elements[14] = (margin - 2) * camera.near;
  camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
}

/**
 * Has opaque materials draw only where the count is zero, and returns the transparent ones that are visible.
 *
 * @param {THREE.Scene} scene
 */
function setUpMaterials(scene) {
  /** @type {THREE.Material[]} */
  const transparent = [];
  scene.traverseVisible((object) => {
    for (const material of 'material' in object ? /** @type {THREE.Material[]} */ ([object.material].flat()) : []) {
      material.stencilWrite = !material.transparent;
      Object.assign(material, { stencilFunc: THREE.EqualStencilFunc, stencilRef: 0 });
      if (material.transparent && material.visible) transparent.push(material);
    }
  });
  return transparent;
}

/**
 * @param {THREE.WebGLRenderer} renderer
 * @param {THREE.Camera} camera
 */
function requireSupport(renderer, camera) {
  const { logarithmicDepthBuffer, reversedDepthBuffer } = renderer.capabilities;
  const hasStencil = renderer.getRenderTarget()?.stencilBuffer ?? renderer.getContextAttributes()?.stencil ?? true;
  if (!hasStencil) throw new Error('Shadow volumes need a stencil buffer: new WebGLRenderer({ stencil: true }).');
  if (logarithmicDepthBuffer || reversedDepthBuffer) throw new Error('Shadow volumes need the standard depth buffer.');
  if (!(camera instanceof THREE.PerspectiveCamera)) throw new Error('Shadow volumes need a perspective camera.');
}
