import { type DirectionalLight, type Sphere, Vector3 } from "three";

const TEXELS = 2048;

/** Makes a light that shines from `direction` cast shadows within `region`, from things up to three radii above it. */
export function castShadows(light: DirectionalLight, direction: Vector3, { center, radius }: Sphere): void {
  // Shadows would shimmer unless their map kept its size and moved by whole texels.
  const reach = 2 ** (Math.ceil(2 * Math.log2(radius)) / 2);
  const texel = (2 * reach) / TEXELS;
  const towards = direction.clone().normalize();
  const across = new Vector3(0, 1, 0).cross(towards).normalize();
  const { position: target } = light.target;
  target.copy(center);
  for (const axis of [across, towards.clone().cross(across)]) target.addScaledVector(axis, -(center.dot(axis) % texel));
  light.target.updateMatrixWorld();
  light.position.copy(target).addScaledVector(towards, 3 * reach);
  light.castShadow = true;
  light.shadow.mapSize.setScalar(TEXELS);
  light.shadow.normalBias = 1.5 * texel;
  Object.assign(light.shadow.camera, {
    left: -reach,
    right: reach,
    bottom: -reach,
    top: reach,
    near: 0,
    far: 6 * reach,
  });
  light.shadow.camera.updateProjectionMatrix();
}
