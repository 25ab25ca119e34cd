lockfileVersion: '9.0'

settings:
  autoInstallPeers: true
  excludeLinksFromLockfile: false

importers:

  .:
    devDependencies:
      claude-2.1.229:
        specifier: npm:@anthropic-ai/claude-code@2.1.229
        version: '@anthropic-ai/claude-code@2.1.229'
      claude-2.1.260:
        specifier: npm:@anthropic-ai/claude-code@2.1.260
        version: '@anthropic-ai/claude-code@2.1.260'
      claude-2.1.276:
        specifier: npm:@anthropic-ai/claude-code@2.1.276
        version: '@anthropic-ai/claude-code@2.1.276'
      claude-2.1.285:
        specifier: npm:@anthropic-ai/claude-code@2.1.285
        version: '@anthropic-ai/claude-code@2.1.285'
      claude-2.1.300:
        specifier: npm:@anthropic-ai/claude-code@2.1.300
        version: '@anthropic-ai/claude-code@2.1.300'
      claude-2.1.349:
        specifier: npm:@anthropic-ai/claude-code@2.1.349
        version: '@anthropic-ai/claude-code@2.1.349'

packages:

  '@anthropic-ai/claude-code-darwin-arm64@2.1.229':
    resolution: {integrity: sha512-6/YkhbYifwrym4TnGHDjgJxrUhOSncK9hf8k0l95If97Fl3xjMGJ9RRhIzPo3n82xIkc2I75ToQ1lHRP8CDboQ==}
    cpu: [arm64]
    os: [darwin]

  '@anthropic-ai/claude-code-darwin-arm64@2.1.260':
    resolution: {integrity: sha512-rhLCelO/hob3gj5qHEdDTWd+QQzr5JOT10VY86YdRFmLObm4+JSvDDVvkySlpyGThf+2iZDLrGJuSUfnTOwF5w==}
    cpu: [arm64]
    os: [darwin]

  '@anthropic-ai/claude-code-darwin-arm64@2.1.276':
    resolution: {integrity: sha512-JchRlXfYFrHGjm7fTZpWzlDvaP67SSO2yx2yFQSxt/T57mC6ickpApiuvS5jHCia6qjwzgjuzWSkemfLYaxB7w==}
    cpu: [arm64]
    os: [darwin]

  '@anthropic-ai/claude-code-darwin-arm64@2.1.285':
    resolution: {integrity: sha512-82pac0p/rTdZvxSspGJsEdqELADhd5aR9AC6JRSJx8kx8q0ggHjOHSCEH/LZeufREACAZv13TcsOPs0AMAptCQ==}
    cpu: [arm64]
    os: [darwin]

  '@anthropic-ai/claude-code-darwin-arm64@2.1.300':
    resolution: {integrity: sha512-voMU27sitARLTfblwmsPZvqVLkuhnJknwVJpAcYq9iSioC42Sxff4jv/QkjDThsx9p/NoF+T1XaKrWa4Qtn7Xg==}
    cpu: [arm64]
    os: [darwin]

  '@anthropic-ai/claude-code-darwin-arm64@2.1.349':
    resolution: {integrity: sha512-GpFL3t4EA9zfBDP/ca1XXZxtkpo81spZLqugl/wMlfX+07TVW/eI1sJrftGJuU//AiTYsgvrv1GH12Fny/sbiQ==}
    cpu: [arm64]
    os: [darwin]

  '@anthropic-ai/claude-code-darwin-x64@2.1.229':
    resolution: {integrity: sha512-QpAUV9nqDMz1NsMd4nI6gn2c2khSdTAugVKfPoFQbxX+kVZVxE1kpvvfzRNu3bSGSV+kl712dOjH5zhn5FatlQ==}
    cpu: [x64]
    os: [darwin]

  '@anthropic-ai/claude-code-darwin-x64@2.1.260':
    resolution: {integrity: sha512-znxVLwHnCj5gtXLVwV67Bo6FrqHw6OMWEsZDjkZkS/JjG3SSkKcv3YMkA6hLkzXVBsZ48BgOHRv2MZ6vXcTkFw==}
    cpu: [x64]
    os: [darwin]

  '@anthropic-ai/claude-code-darwin-x64@2.1.276':
    resolution: {integrity: sha512-7LBOcz1A5cqbQ9z363R5YjnsNvZCDAztV8/zOXM3i0PM7nHDrG3blYoZPDal54uPiovGCPVsa+bEuj+kbSZPYA==}
    cpu: [x64]
    os: [darwin]

  '@anthropic-ai/claude-code-darwin-x64@2.1.285':
    resolution: {integrity: sha512-iCewQN1vqZSQ1JdvM4NLm6GhhiEjmvdOrJM/mJBxhe/sPpr8yvouC3hR29Jcap15otWilL4fZ97C02K1kcKP0w==}
    cpu: [x64]
    os: [darwin]

  '@anthropic-ai/claude-code-darwin-x64@2.1.300':
    resolution: {integrity: sha512-/LBNsn0akFA/JJOuZx+Xp0NQBQZPLnWl7Q+7oJih/IDKA2GLCzza2g9N5ERK3kixnXx5l8uTJnvZJehsm3axcA==}
    cpu: [x64]
    os: [darwin]

  '@anthropic-ai/claude-code-darwin-x64@2.1.349':
    resolution: {integrity: sha512-WpjvCOxLVTBZAxxy3SetSARXYrxduKg/1LIIq66+XU8PBQ0hkOWihqa/zVqURMXIylgA6whzxRKQ9zAuRUxfyA==}
    cpu: [x64]
    os: [darwin]

  '@anthropic-ai/claude-code-linux-arm64-musl@2.1.229':
    resolution: {integrity: sha512-/oCy14VyZiRSTqRDR37aps5f6qPcV40aiWZVRErnj6bcQ6cuNkM0Gh4Jl/m0EAV+rshAw9suvlMtxa9WBZTMjA==}
    cpu: [arm64]
    os: [linux]
    libc: [musl]

  '@anthropic-ai/claude-code-linux-arm64-musl@2.1.260':
    resolution: {integrity: sha512-73VtNw8xR6DzF0vzB3BjGB15OmQ3KqM8xS2GjGeiqymQmjRtCoJK48gPsW/Si5+OjCz6vZ+Pz6r/iA6vxEFpHA==}
    cpu: [arm64]
    os: [linux]
    libc: [musl]

  '@anthropic-ai/claude-code-linux-arm64-musl@2.1.276':
    resolution: {integrity: sha512-eKm/iIwLNdc8VtY00ETzDaLQN8tt1u7cf38b+Y/tCCfZWz8vT5EnQkJatpkm94Yq2m5iRXjcILmN2hHWZ53s0Q==}
    cpu: [arm64]
    os: [linux]
    libc: [musl]

  '@anthropic-ai/claude-code-linux-arm64-musl@2.1.285':
    resolution: {integrity: sha512-eBtArV+9Byq2h861MTGypb+GgPNo9aVlNve5IGJ73184l3JdfxHDeMJeSqJMD0ms+0p1LegFwSpaKSFUa1bQqA==}
    cpu: [arm64]
    os: [linux]
    libc: [musl]

  '@anthropic-ai/claude-code-linux-arm64-musl@2.1.300':
    resolution: {integrity: sha512-C5aBU+fS5fx2tJgQFpTr9CfDxtGGOym0WfoymgMIPsmZ+1JyN426RBGed47rlWOe2q8fAOnEK8Lw74Ixx8J6GA==}
    cpu: [arm64]
    os: [linux]
    libc: [musl]

  '@anthropic-ai/claude-code-linux-arm64-musl@2.1.349':
    resolution: {integrity: sha512-goz/JoRciGhlTiBLLWRbV3HGNRaZZOE6rAqMynyPcsnP2/NcDrJrjTLBZAN2SRPzo8AVXsSQoGJHkFdb1r+ZZw==}
    cpu: [arm64]
    os: [linux]
    libc: [musl]

  '@anthropic-ai/claude-code-linux-arm64@2.1.229':
    resolution: {integrity: sha512-YYQcKKmc13q2looQ3iho0ZUroFYhnUXTXx4hGljeVghXAU/4f4pPkLbRR8ICafc98iA/W0/SvKXxpcP1V48Jgg==}
    cpu: [arm64]
    os: [linux]
    libc: [glibc]

  '@anthropic-ai/claude-code-linux-arm64@2.1.260':
    resolution: {integrity: sha512-lOWJjMw3rRNBjQuGrFqErlk6FW4dbR1Nf51jFtUChv2auatQjPaooslxp9dG944XpNAvn++P65ife4hM2iww6w==}
    cpu: [arm64]
    os: [linux]
    libc: [glibc]

  '@anthropic-ai/claude-code-linux-arm64@2.1.276':
    resolution: {integrity: sha512-/wzWD8U5mGmSoeiB99gGfvVuj/7/p7nh/zZACTuuPEwvo/CfMMvW/ZxBB6LG8w0nz6B//UOIx3ryKdGCENAPOA==}
    cpu: [arm64]
    os: [linux]
    libc: [glibc]

  '@anthropic-ai/claude-code-linux-arm64@2.1.285':
    resolution: {integrity: sha512-vAvIr+MVnm5IrSq8KoJrZkoG3BFpLvVEqfrx15w7hWW+gcSYHPvN33lfkzXvs5L8MYXxNW0Ae86MLiCH+x4ldQ==}
    cpu: [arm64]
    os: [linux]
    libc: [glibc]

  '@anthropic-ai/claude-code-linux-arm64@2.1.300':
    resolution: {integrity: sha512-LGxXJ2ibRUHG4BVUPWG1S7OQ+H6ctf98Jd/d5XByy3/sm2fG6k7u0892Dc1bF+wJYwb0FvOqRKdOtNj+zUCTuA==}
    cpu: [arm64]
    os: [linux]
    libc: [glibc]

  '@anthropic-ai/claude-code-linux-arm64@2.1.349':
    resolution: {integrity: sha512-L5iluLjWF304JZS3v1aZKrLGvV9mNXCLVXCuIahJc4gZFjCPJ83YEW/DDTD4xwK61om1klVuhnr7iSryhKqtZw==}
    cpu: [arm64]
    os: [linux]
    libc: [glibc]

  '@anthropic-ai/claude-code-linux-x64-musl@2.1.229':
    resolution: {integrity: sha512-vjFzyLObQg8rhHmqqKt0AdbAySUzzsRbPE2FbhozMqHzhaA/ClotX1kUFU5mAAN5wdfoJ+D505HqMrs3fIJZgw==}
    cpu: [x64]
    os: [linux]
    libc: [musl]

  '@anthropic-ai/claude-code-linux-x64-musl@2.1.260':
    resolution: {integrity: sha512-FfbiXuDVsMiam0K6WkSB0FtP2F04MT5bID9BWxnpc70S7HI8yyQpYLaB2nHRK98KrjkkyVz/f38iX7J9jp1IkA==}
    cpu: [x64]
    os: [linux]
    libc: [musl]

  '@anthropic-ai/claude-code-linux-x64-musl@2.1.276':
    resolution: {integrity: sha512-1y66zgPpIWV14fn75veSXCCNpJB92+dlM2jSt5hvlB15LH6wk2JHTD8H7ogRCYPrMtBOkdz3yfH/fxSeD4UP1w==}
    cpu: [x64]
    os: [linux]
    libc: [musl]

  '@anthropic-ai/claude-code-linux-x64-musl@2.1.285':
    resolution: {integrity: sha512-NxKFgUzT3YV45ILRa3CdMu8k5J8mCXxMAxt533HKrQDTLrckGOzBxWrQkezo4ouK7nYQJNfPtiRZYit4GSmN0Q==}
    cpu: [x64]
    os: [linux]
    libc: [musl]

  '@anthropic-ai/claude-code-linux-x64-musl@2.1.300':
    resolution: {integrity: sha512-2/rT9E/gKoejAG2Bgac375FRukp9IF++8hFWKZjABQGSjHLUqwQPV91+yCDIaj1gTYPkOMqj4GP27txJJSchvg==}
    cpu: [x64]
    os: [linux]
    libc: [musl]

  '@anthropic-ai/claude-code-linux-x64-musl@2.1.349':
    resolution: {integrity: sha512-hba1Fp7NiEY5LNhRRVJicmWT+19CiHIut1tPp2FDaGOMeZ3pOvJcNYK+maBdfjdG08TUnqSxH1PM5xfktCMSgQ==}
    cpu: [x64]
    os: [linux]
    libc: [musl]

  '@anthropic-ai/claude-code-linux-x64@2.1.229':
    resolution: {integrity: sha512-YaENNcgyLJ8xjH1cdNTCAC7jLUzDTRISMQikArsvpBcEM32no6jmGgpVj61YQAOZedyUTLYxbKyq4TYGj7o2Vw==}
    cpu: [x64]
    os: [linux]
    libc: [glibc]

  '@anthropic-ai/claude-code-linux-x64@2.1.260':
    resolution: {integrity: sha512-sq79dM8gHYc0eGW44knR7LkzHntJRLODp1e6BIv2pEg6vXvKZHfhzwNyjWE1iX/kzZvtaZrEA5Pg7i+Al3gUdw==}
    cpu: [x64]
    os: [linux]
    libc: [glibc]

  '@anthropic-ai/claude-code-linux-x64@2.1.276':
    resolution: {integrity: sha512-xFhD9UyIVKWLEQjcFg1ynSmYPpiXSdyN9+9rtrM0aIVnSqFP15Hd5/owEf7N6JrHtAXijfxDC0usXFxAOJQ1vA==}
    cpu: [x64]
    os: [linux]
    libc: [glibc]

  '@anthropic-ai/claude-code-linux-x64@2.1.285':
    resolution: {integrity: sha512-6qNST8qKemr+rD9zvUEwEq0UtWt0E5Js8bkbjh13/LM62FiGWcN6IqiJPxybJ2FNd+I3liXq6JYNv/vrGnmAow==}
    cpu: [x64]
    os: [linux]
    libc: [glibc]

  '@anthropic-ai/claude-code-linux-x64@2.1.300':
    resolution: {integrity: sha512-oW4/i4gBd0Y7vqKToK+RaO/fZm4oZWAA81CJ1s0afg+bP+OH9QJdOXKDDwQ9eizcV78a44mQAbce5WYsN18CAw==}
    cpu: [x64]
    os: [linux]
    libc: [glibc]

  '@anthropic-ai/claude-code-linux-x64@2.1.349':
    resolution: {integrity: sha512-NuefcEqUHTO7uoE3qyNXpelmFYMyzgbMVyU0GWz/N/qbIXDlphrj3YVhrg8Sc0AhAXISZVYnSQ9uVRxbCCF/tw==}
    cpu: [x64]
    os: [linux]
    libc: [glibc]

  '@anthropic-ai/claude-code-win32-arm64@2.1.229':
    resolution: {integrity: sha512-BfIRhE9AwGEYYL/Lm9WDKp4Z2KqXGm9AY1vUVeUi9JYoDXfsZm0MECovd83SzaX7CCXVyJ5rcEYepg3r8ASgOA==}
    cpu: [arm64]
    os: [win32]

  '@anthropic-ai/claude-code-win32-arm64@2.1.260':
    resolution: {integrity: sha512-kwewEXl+Hx2BdPPDwbRjgBwiihM6CVdN8D75sFFA1BCsOttY4nz09gPhlZAIwQA3qvpPC8xb7iAe3gmV6qlGtA==}
    cpu: [arm64]
    os: [win32]

  '@anthropic-ai/claude-code-win32-arm64@2.1.276':
    resolution: {integrity: sha512-QGbJPUb6uhngwPCKociJUArJfqSV6gW55qcZLiu7RJQIUK4LHApntAIO6NdJ/du4YiuHsty/5Hy2zAzekXk+mQ==}
    cpu: [arm64]
    os: [win32]

  '@anthropic-ai/claude-code-win32-arm64@2.1.285':
    resolution: {integrity: sha512-Ojd9blZQHYwJ+D7q7JAKv9QcUmmHuHHifZch9S+K6O7cJxtwJ84eu20+5bc/x9ZiKKaf4gqy5zZ7WomUWK3d9w==}
    cpu: [arm64]
    os: [win32]

  '@anthropic-ai/claude-code-win32-arm64@2.1.300':
    resolution: {integrity: sha512-2YkSan9o1MDgIguu5TOTTLC16l3q2+E0LbKknU/6YuSqm0dHBN0Aqh0kzpVStL7sBUtpLhME5KrqtxdX1yIdXw==}
    cpu: [arm64]
    os: [win32]

  '@anthropic-ai/claude-code-win32-arm64@2.1.349':
    resolution: {integrity: sha512-VTqsfk5C5pD2uit5t23Y6YnhiE7iDGj965meCvl145hIBXITNr9pyEeF4s51uVhRXLolwvxjN3XgeLkCkt9cPg==}
    cpu: [arm64]
    os: [win32]

  '@anthropic-ai/claude-code-win32-x64@2.1.229':
    resolution: {integrity: sha512-vZXu2GKE+ei47JmR37yIE66JmZfyoIhBvkoAAwjWj/dUTztV+GnLZORG9kKCHxwTIN2Wa9A77LowJ0/CIJ06Sg==}
    cpu: [x64]
    os: [win32]

  '@anthropic-ai/claude-code-win32-x64@2.1.260':
    resolution: {integrity: sha512-OzZY5FOJ998KGRxKCXl5P8yTK+5J+2coJZ+ZT6+RQdNhQGQ4kxgQGFTjS422SN1fS1Ugy7xzolpYjuJcUY5Yfw==}
    cpu: [x64]
    os: [win32]

  '@anthropic-ai/claude-code-win32-x64@2.1.276':
    resolution: {integrity: sha512-5LtGQOG70zw7svIs7rRN8hutS8vXmn6FrXZk5hmt1Tsr18ycbesxD1YgJydgyzy99HRqOTkFMXQCWZOUsY8xpg==}
    cpu: [x64]
    os: [win32]

  '@anthropic-ai/claude-code-win32-x64@2.1.285':
    resolution: {integrity: sha512-7TR0I2gOkYBADZlazRQERyP9WHCOKTZPPUSYzoxHP5EdHNvd9ZRYfIHJwydRfECpm6EYjGZ9goB/ACPJOMVdww==}
    cpu: [x64]
    os: [win32]

  '@anthropic-ai/claude-code-win32-x64@2.1.300':
    resolution: {integrity: sha512-JCpTNFZ8TUKnRzmOpQ3WB/9u2/eg6ip3rRaWdcuqPkF0Vx4lnTdd7pYwcmLVZm+amyV3LfeuabI2toSHGD/7KA==}
    cpu: [x64]
    os: [win32]

  '@anthropic-ai/claude-code-win32-x64@2.1.349':
    resolution: {integrity: sha512-XIuWXZ1JFbUtHZuvqg2awV6SFpn3CnXDoEw2osfmZVQwmStXaBEKQCyHIrb4YX3Q1SXnpCXO/dd0T/dWZTkvjg==}
    cpu: [x64]
    os: [win32]

  '@anthropic-ai/claude-code@2.1.229':
    resolution: {integrity: sha512-6HNg2iBe5DFvOxxdWTxdVaxg7buVvZMEpa+etJp3acBNatXXGdMBbqd3xjgPvqAoCz2ifQ/n5HSBd+xY8RBKfw==}
    engines: {node: '>=22.0.0'}
    hasBin: true

  '@anthropic-ai/claude-code@2.1.260':
    resolution: {integrity: sha512-Arqg8BvlOehmC3QdACN2WKshqqWQVMo+5NwG22aiJbw7M6S1LM7E2pA2MjD8BS5P5EwZVkh2eKUmC6k7pVUqSQ==}
    engines: {node: '>=22.0.0'}
    hasBin: true

  '@anthropic-ai/claude-code@2.1.276':
    resolution: {integrity: sha512-xgVXCbFdqOhSAcMTSC61gjL1jCQuoAA4TNU1I7Dmf/yuYcDxHf796r6LaB3Jswm1floKnP1V+/zfphtDlPdlkg==}
    engines: {node: '>=22.0.0'}
    hasBin: true

  '@anthropic-ai/claude-code@2.1.285':
    resolution: {integrity: sha512-frr0DLmVHSDNjw+hC6ZmXMVQ8yH4nNmVcI4lVFzWt0bdPNZP7clOKsuLcqSdwQabIpe6A3NEc3TJfiBVD8B2Bg==}
    engines: {node: '>=22.0.0'}
    hasBin: true

  '@anthropic-ai/claude-code@2.1.300':
    resolution: {integrity: sha512-EOOmbzTxKxiukfV8T7K2+uDIxt8kR1vn+hgLB464HdjH1fZWS+qAc/nY6GYThcbe4kTqQOCFnyOcFKMXOxl+PQ==}
    engines: {node: '>=22.0.0'}
    hasBin: true

  '@anthropic-ai/claude-code@2.1.349':
    resolution: {integrity: sha512-CpCG2gGvou1bCkTxzzBfXoWlbcpLhAhM3yff7cP22V667/hCDiE647CZwMxzQOd0x2cW8kleJOoduIFMSZAGoQ==}
    engines: {node: '>=18.0.0'}
    hasBin: true

snapshots:

  '@anthropic-ai/claude-code-darwin-arm64@2.1.229':
    optional: true

  '@anthropic-ai/claude-code-darwin-arm64@2.1.260':
    optional: true

  '@anthropic-ai/claude-code-darwin-arm64@2.1.276':
    optional: true

  '@anthropic-ai/claude-code-darwin-arm64@2.1.285':
    optional: true

  '@anthropic-ai/claude-code-darwin-arm64@2.1.300':
    optional: true

  '@anthropic-ai/claude-code-darwin-arm64@2.1.349':
    optional: true

  '@anthropic-ai/claude-code-darwin-x64@2.1.229':
    optional: true

  '@anthropic-ai/claude-code-darwin-x64@2.1.260':
    optional: true

  '@anthropic-ai/claude-code-darwin-x64@2.1.276':
    optional: true

  '@anthropic-ai/claude-code-darwin-x64@2.1.285':
    optional: true

  '@anthropic-ai/claude-code-darwin-x64@2.1.300':
    optional: true

  '@anthropic-ai/claude-code-darwin-x64@2.1.349':
    optional: true

  '@anthropic-ai/claude-code-linux-arm64-musl@2.1.229':
    optional: true

  '@anthropic-ai/claude-code-linux-arm64-musl@2.1.260':
    optional: true

  '@anthropic-ai/claude-code-linux-arm64-musl@2.1.276':
    optional: true

  '@anthropic-ai/claude-code-linux-arm64-musl@2.1.285':
    optional: true

  '@anthropic-ai/claude-code-linux-arm64-musl@2.1.300':
    optional: true

  '@anthropic-ai/claude-code-linux-arm64-musl@2.1.349':
    optional: true

  '@anthropic-ai/claude-code-linux-arm64@2.1.229':
    optional: true

  '@anthropic-ai/claude-code-linux-arm64@2.1.260':
    optional: true

  '@anthropic-ai/claude-code-linux-arm64@2.1.276':
    optional: true

  '@anthropic-ai/claude-code-linux-arm64@2.1.285':
    optional: true

  '@anthropic-ai/claude-code-linux-arm64@2.1.300':
    optional: true

  '@anthropic-ai/claude-code-linux-arm64@2.1.349':
    optional: true

  '@anthropic-ai/claude-code-linux-x64-musl@2.1.229':
    optional: true

  '@anthropic-ai/claude-code-linux-x64-musl@2.1.260':
    optional: true

  '@anthropic-ai/claude-code-linux-x64-musl@2.1.276':
    optional: true

  '@anthropic-ai/claude-code-linux-x64-musl@2.1.285':
    optional: true

  '@anthropic-ai/claude-code-linux-x64-musl@2.1.300':
    optional: true

  '@anthropic-ai/claude-code-linux-x64-musl@2.1.349':
    optional: true

  '@anthropic-ai/claude-code-linux-x64@2.1.229':
    optional: true

  '@anthropic-ai/claude-code-linux-x64@2.1.260':
    optional: true

  '@anthropic-ai/claude-code-linux-x64@2.1.276':
    optional: true

  '@anthropic-ai/claude-code-linux-x64@2.1.285':
    optional: true

  '@anthropic-ai/claude-code-linux-x64@2.1.300':
    optional: true

  '@anthropic-ai/claude-code-linux-x64@2.1.349':
    optional: true

  '@anthropic-ai/claude-code-win32-arm64@2.1.229':
    optional: true

  '@anthropic-ai/claude-code-win32-arm64@2.1.260':
    optional: true

  '@anthropic-ai/claude-code-win32-arm64@2.1.276':
    optional: true

  '@anthropic-ai/claude-code-win32-arm64@2.1.285':
    optional: true

  '@anthropic-ai/claude-code-win32-arm64@2.1.300':
    optional: true

  '@anthropic-ai/claude-code-win32-arm64@2.1.349':
    optional: true

  '@anthropic-ai/claude-code-win32-x64@2.1.229':
    optional: true

  '@anthropic-ai/claude-code-win32-x64@2.1.260':
    optional: true

  '@anthropic-ai/claude-code-win32-x64@2.1.276':
    optional: true

  '@anthropic-ai/claude-code-win32-x64@2.1.285':
    optional: true

  '@anthropic-ai/claude-code-win32-x64@2.1.300':
    optional: true

  '@anthropic-ai/claude-code-win32-x64@2.1.349':
    optional: true

  '@anthropic-ai/claude-code@2.1.229':
    optionalDependencies:
      '@anthropic-ai/claude-code-darwin-arm64': 2.1.229
      '@anthropic-ai/claude-code-darwin-x64': 2.1.229
      '@anthropic-ai/claude-code-linux-arm64': 2.1.229
      '@anthropic-ai/claude-code-linux-arm64-musl': 2.1.229
      '@anthropic-ai/claude-code-linux-x64': 2.1.229
      '@anthropic-ai/claude-code-linux-x64-musl': 2.1.229
      '@anthropic-ai/claude-code-win32-arm64': 2.1.229
      '@anthropic-ai/claude-code-win32-x64': 2.1.229

  '@anthropic-ai/claude-code@2.1.260':
    optionalDependencies:
      '@anthropic-ai/claude-code-darwin-arm64': 2.1.260
      '@anthropic-ai/claude-code-darwin-x64': 2.1.260
      '@anthropic-ai/claude-code-linux-arm64': 2.1.260
      '@anthropic-ai/claude-code-linux-arm64-musl': 2.1.260
      '@anthropic-ai/claude-code-linux-x64': 2.1.260
      '@anthropic-ai/claude-code-linux-x64-musl': 2.1.260
      '@anthropic-ai/claude-code-win32-arm64': 2.1.260
      '@anthropic-ai/claude-code-win32-x64': 2.1.260

  '@anthropic-ai/claude-code@2.1.276':
    optionalDependencies:
      '@anthropic-ai/claude-code-darwin-arm64': 2.1.276
      '@anthropic-ai/claude-code-darwin-x64': 2.1.276
      '@anthropic-ai/claude-code-linux-arm64': 2.1.276
      '@anthropic-ai/claude-code-linux-arm64-musl': 2.1.276
      '@anthropic-ai/claude-code-linux-x64': 2.1.276
      '@anthropic-ai/claude-code-linux-x64-musl': 2.1.276
      '@anthropic-ai/claude-code-win32-arm64': 2.1.276
      '@anthropic-ai/claude-code-win32-x64': 2.1.276

  '@anthropic-ai/claude-code@2.1.285':
    optionalDependencies:
      '@anthropic-ai/claude-code-darwin-arm64': 2.1.285
      '@anthropic-ai/claude-code-darwin-x64': 2.1.285
      '@anthropic-ai/claude-code-linux-arm64': 2.1.285
      '@anthropic-ai/claude-code-linux-arm64-musl': 2.1.285
      '@anthropic-ai/claude-code-linux-x64': 2.1.285
      '@anthropic-ai/claude-code-linux-x64-musl': 2.1.285
      '@anthropic-ai/claude-code-win32-arm64': 2.1.285
      '@anthropic-ai/claude-code-win32-x64': 2.1.285

  '@anthropic-ai/claude-code@2.1.300':
    optionalDependencies:
      '@anthropic-ai/claude-code-darwin-arm64': 2.1.300
      '@anthropic-ai/claude-code-darwin-x64': 2.1.300
      '@anthropic-ai/claude-code-linux-arm64': 2.1.300
      '@anthropic-ai/claude-code-linux-arm64-musl': 2.1.300
      '@anthropic-ai/claude-code-linux-x64': 2.1.300
      '@anthropic-ai/claude-code-linux-x64-musl': 2.1.300
      '@anthropic-ai/claude-code-win32-arm64': 2.1.300
      '@anthropic-ai/claude-code-win32-x64': 2.1.300

  '@anthropic-ai/claude-code@2.1.349':
    optionalDependencies:
      '@anthropic-ai/claude-code-darwin-arm64': 2.1.349
      '@anthropic-ai/claude-code-darwin-x64': 2.1.349
      '@anthropic-ai/claude-code-linux-arm64': 2.1.349
      '@anthropic-ai/claude-code-linux-arm64-musl': 2.1.349
      '@anthropic-ai/claude-code-linux-x64': 2.1.349
      '@anthropic-ai/claude-code-linux-x64-musl': 2.1.349
      '@anthropic-ai/claude-code-win32-arm64': 2.1.349
      '@anthropic-ai/claude-code-win32-x64': 2.1.349
