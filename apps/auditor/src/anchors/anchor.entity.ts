import type { StoredAnchor } from '@croupier/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A copy of a leaf that holds another shard's checkpoint, so that it can be found without unpacking blocks. */
@Entity('anchors')
export class AnchorRow implements StoredAnchor {
  @PrimaryColumn('bigint') logindex!: number;
  @Column('integer') shard!: number;
  @Column('text') origin!: string;
  @Column('bigint') size!: number;
  @Column('text') note!: string;
  @Column('text') key!: string;
}
